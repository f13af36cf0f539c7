package dev.riftwatch.kafka;

import dev.riftwatch.event.Parameter;
import dev.riftwatch.event.UserException;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a Kafka cluster, and the one place where clients are made. Only the address is ever
 * printed, and passwords stay in the {@link SettingsFile}.
 */
public final class KafkaConnection implements Serializable {
  /** Where the embedded broker listens unless it is told otherwise. */
  public static final String DEFAULT_SERVERS = "127.0.0.1:9092";

  private static final long serialVersionUID = 1L;
  private static final Duration PATIENCE = Duration.ofSeconds(15);

  private static final String JAR_ADVICE =
      "; name its jar in RIFTWATCH_CLASSPATH or, on a Flink cluster, put it in usrlib";

  /** A file that other tools share may set these for them. */
  private static final List<String> NEVER_OURS =
      List.of(
          CommonClientConfigs.GROUP_ID_CONFIG,
          CommonClientConfigs.GROUP_INSTANCE_ID_CONFIG,
          ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG,
          ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG,
          ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG,
          ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG,
          ProducerConfig.TRANSACTIONAL_ID_CONFIG);

  private final Properties settings = new Properties();

  private KafkaConnection() {}

  /** A connection without security. */
  public static KafkaConnection to(String servers) {
    return of(servers, null);
  }

  /**
   * A connection with the client properties in a file.
   *
   * @param servers null for those in the file or, failing that, {@link #DEFAULT_SERVERS}
   */
  public static KafkaConnection of(@Nullable String servers, @Nullable Path propertiesFile) {
    KafkaConnection connection = new KafkaConnection();
    connection.settings.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, DEFAULT_SERVERS);
    if (propertiesFile != null) {
      connection.settings.putAll(SettingsFile.withoutSecrets(propertiesFile));
    }
    if (servers != null) {
      if (!servers.contains(":")) {
        throw new UserException(
            Parameter.BOOTSTRAP_SERVERS + " needs a port, as in " + servers + ":9092");
      }
      connection.settings.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, servers);
    }
    return connection;
  }

  public String servers() {
    return settings.getProperty(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG);
  }

  /**
   * Makes sure that a broker answers, since Kafka's clients would retry in silence for ever.
   *
   * @return this connection
   * @throws UserException if none does, or it refuses the credentials
   */
  public KafkaConnection verified() throws InterruptedException {
    clusterId();
    return this;
  }

  /** The cluster's unique id. It fails as {@link #verified} does. */
  public String clusterId() throws InterruptedException {
    try (Admin admin = admin()) {
      var options = new DescribeClusterOptions().timeoutMs((int) PATIENCE.toMillis());
      return admin.describeCluster(options).clusterId().get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof AuthenticationException refusal) {
        throw new UserException(
            "Kafka at %s refused the credentials in %s: %s"
                .formatted(servers(), Parameter.KAFKA_CONFIG, refusal.getMessage()),
            e);
      }
      throw new UserException(
          ("no answer from Kafka at %s in %d s: start `riftwatch run` or `riftwatch broker`, or"
                  + " check %s and, for TLS or SASL, %s")
              .formatted(
                  servers(),
                  PATIENCE.toSeconds(),
                  Parameter.BOOTSTRAP_SERVERS,
                  Parameter.KAFKA_CONFIG),
          e);
    }
  }

  /** An admin client. */
  public Admin admin() {
    try {
      return Admin.create(settings);
    } catch (KafkaException e) {
      // Kafka quotes the words of a login line that it cannot parse, passwords among them.
      if (ExceptionUtils.getStackTrace(e).contains("JaasConfig")) {
        throw new UserException(
            "sasl.jaas.config in " + Parameter.KAFKA_CONFIG + " is not a valid login line");
      }
      String why = ExceptionUtils.getRootCauseMessage(e);
      boolean lacksJar = why.matches("(?s).*(No LoginModule found|could not be found).*");
      throw new UserException(
          "cannot connect to Kafka at " + servers() + ": " + why + (lacksJar ? JAR_ADVICE : ""), e);
    }
  }

  /** A consumer that sees committed records only, and commits no offsets unless asked. */
  public Consumer<byte[], byte[]> consumer(Map<String, String> overrides) {
    Properties properties = consumerProperties();
    properties.putAll(overrides);
    return new KafkaConsumer<>(
        properties, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  /** A consumer that also sees where transactions that are still open end. */
  public Consumer<byte[], byte[]> uncommittedConsumer(Map<String, String> overrides) {
    Map<String, String> all = new HashMap<>(overrides);
    all.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_uncommitted");
    return consumer(all);
  }

  /** Closes a consumer, even on an interrupted thread, which is how readers are stopped. */
  public static void closeAtOnce(Consumer<?, ?> consumer) {
    boolean interrupted = Thread.interrupted();
    consumer.close(CloseOptions.timeout(Duration.ZERO));
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** A producer that batches for throughput. */
  public Producer<byte[], byte[]> producer() {
    return new KafkaProducer<>(
        producerProperties(), new ByteArraySerializer(), new ByteArraySerializer());
  }

  /** The settings of every consumer. */
  public Properties consumerProperties() {
    return layered(
        Map.of(
            ConsumerConfig.MAX_POLL_RECORDS_CONFIG, "5000",
            ConsumerConfig.RECEIVE_BUFFER_CONFIG, "-1",
            ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest"),
        Map.of(
            ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed",
            ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, "false",
            ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, "false"));
  }

  /** The settings of every producer. */
  public Properties producerProperties() {
    return layered(
        Map.of(
            ProducerConfig.BATCH_SIZE_CONFIG, "262144",
            ProducerConfig.LINGER_MS_CONFIG, "10"),
        Map.of(ProducerConfig.ACKS_CONFIG, "all"));
  }

  private Properties layered(Map<String, String> defaults, Map<String, String> required) {
    Map<Object, Object> all = new HashMap<>(defaults);
    all.putAll(settings);
    all.putAll(required);
    NEVER_OURS.forEach(all::remove);
    Properties properties = new Properties();
    properties.putAll(all);
    return properties;
  }

  @Override
  public String toString() {
    return servers();
  }
}
