package dev.riftwatch.flink.kafka.sink;

import dev.riftwatch.event.Parameter;
import dev.riftwatch.event.UserException;
import dev.riftwatch.kafka.KafkaConnection;
import dev.riftwatch.kafka.OutputTopics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Refuses at the start those settings that would one day stop the job, or erase its results. */
public final class OutputSettings {
  private static final Logger LOG = LoggerFactory.getLogger(OutputSettings.class);

  /** No record is larger, and Kafka's defaults allow it. */
  static final int NEEDED = 1_000_000;

  private OutputSettings() {}

  /**
   * Checks the producer, and each topic whose settings this user may see.
   *
   * @throws UserException if a size limit is too low, or a topic of results is compacted
   */
  public static void check(KafkaConnection kafka, OutputTopics topics) throws InterruptedException {
    String forRequests = ProducerConfig.MAX_REQUEST_SIZE_CONFIG;
    require(
        Parameter.KAFKA_CONFIG.toString(),
        forRequests,
        kafka.producerProperties().getProperty(forRequests));
    try (Admin admin = kafka.admin()) {
      for (String topic : topics.all()) {
        Map<String, String> settings = settingsOf(admin, topic);
        String setting = TopicConfig.MAX_MESSAGE_BYTES_CONFIG;
        require("the topic '" + topic + "'", setting, settings.get(setting));
        checkCleanup(topic, topic.equals(topics.membership()), settings);
      }
    }
  }

  private static void checkCleanup(
      String topic, boolean isMembership, Map<String, String> settings) {
    String policy = settings.getOrDefault(TopicConfig.CLEANUP_POLICY_CONFIG, "");
    if (!isMembership && policy.contains(TopicConfig.CLEANUP_POLICY_COMPACT)) {
      throw new UserException(
          "the topic '%s' is compacted, which would erase results: set its cleanup.policy to delete"
              .formatted(topic));
    }
    if (isMembership
        && policy.contains(TopicConfig.CLEANUP_POLICY_DELETE)
        && !"-1".equals(settings.get(TopicConfig.RETENTION_MS_CONFIG))) {
      LOG.warn(
          "The topic '{}' will forget members who do not move: set its cleanup.policy to compact",
          topic);
    }
  }

  /** None if this user may not see them. */
  private static Map<String, String> settingsOf(Admin admin, String topic)
      throws InterruptedException {
    var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    Map<String, String> settings = new HashMap<>();
    try {
      for (Config config : admin.describeConfigs(List.of(resource)).all().get().values()) {
        config
            .entries()
            .forEach(entry -> settings.put(entry.name(), Objects.toString(entry.value(), "")));
      }
    } catch (ExecutionException withheld) {
      LOG.debug("{} is unchecked", topic, withheld);
    }
    return settings;
  }

  private static void require(String place, String setting, @Nullable String limit) {
    if (limit != null && NumberUtils.toLong(limit.strip(), NEEDED) < NEEDED) {
      throw new UserException(
          "%s has %s=%s, and records can be larger: raise it to %d or more"
              .formatted(place, setting, limit.strip(), NEEDED));
    }
  }
}
