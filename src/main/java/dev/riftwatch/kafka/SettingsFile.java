package dev.riftwatch.kafka;

import dev.riftwatch.event.Parameter;
import dev.riftwatch.event.UserException;
import dev.riftwatch.input.OptionFiles;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigData;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.config.provider.ConfigProvider;

/**
 * The user's file of client properties. Flink stores a job's settings with the job, so its secrets
 * are replaced by references, which each Kafka client looks up in the file through this provider.
 */
public final class SettingsFile implements ConfigProvider {
  private static final String PROVIDERS = AbstractConfig.CONFIG_PROVIDERS_CONFIG;
  private static final String NAME = "riftwatch";

  /** Flink's connector reads these by itself, and would not look them up. */
  private static final Set<String> FOR_THE_CONNECTOR =
      Set.of(
          "client.id.prefix",
          "commit.offsets.on.checkpoint",
          "flink.disable-metrics",
          "register.producer.metrics");

  private Path file = Path.of("");

  /** Kafka makes one for each client. */
  public SettingsFile() {}

  /** A file's settings, with references in place of secrets unless it can be read only once. */
  static Map<String, String> withoutSecrets(Path file) {
    Map<String, String> settings = read(file);
    if (!Files.isRegularFile(file)) {
      return settings;
    }
    Map<String, String> safe = new HashMap<>(settings);
    settings.forEach(
        (key, value) -> {
          boolean isReference = settings.containsKey(PROVIDERS) && value.contains("${");
          // With the mechanism among them, every process that logs in reads the file first.
          if ((mayBeSecret(key) || key.equals(SaslConfigs.SASL_MECHANISM)) && !isReference) {
            safe.put(key, "${" + NAME + ":" + key + "}");
          }
        });
    if (!safe.equals(settings)) {
      safe.merge(PROVIDERS, NAME, (theirs, ours) -> theirs + "," + ours);
      safe.put(PROVIDERS + "." + NAME + ".class", SettingsFile.class.getName());
      safe.put(PROVIDERS + "." + NAME + ".param.file", file.toAbsolutePath().toString());
    }
    return safe;
  }

  @Override
  public void configure(Map<String, ?> parameters) {
    file = Path.of(String.valueOf(parameters.get("file")));
  }

  @Override
  public ConfigData get(String unused) {
    try {
      return new ConfigData(read(file));
    } catch (UserException e) {
      throw new ConfigException(
          "%s; every JobManager and TaskManager needs %s at that path"
              .formatted(e.getMessage(), Parameter.KAFKA_CONFIG));
    }
  }

  @Override
  public ConfigData get(String unused, Set<String> keys) {
    return get(unused);
  }

  @Override
  public void close() {}

  private static Map<String, String> read(Path file) {
    Properties properties = new Properties();
    try {
      properties.load(new StringReader(OptionFiles.text(file)));
    } catch (IOException | IllegalArgumentException e) {
      throw new UserException("cannot read " + Parameter.KAFKA_CONFIG.at(file) + ": " + e, e);
    }
    Map<String, String> settings = new HashMap<>();
    properties.forEach((key, value) -> settings.put(key.toString(), value.toString()));
    OAuthSetup.prepareFor(settings);
    return settings;
  }

  /** What Kafka calls a password, and what it does not know, such as a login module's key. */
  private static boolean mayBeSecret(String key) {
    return !key.startsWith(PROVIDERS)
        && !FOR_THE_CONNECTOR.contains(key)
        && Stream.of(
                ConsumerConfig.configDef(),
                ProducerConfig.configDef(),
                AdminClientConfig.configDef())
            .map(known -> known.configKeys().get(key))
            .filter(Objects::nonNull)
            .allMatch(definition -> definition.type == ConfigDef.Type.PASSWORD);
  }
}
