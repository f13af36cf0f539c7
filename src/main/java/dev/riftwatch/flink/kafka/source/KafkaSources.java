package dev.riftwatch.flink.kafka.source;

import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.KafkaSourceBuilder;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.kafka.common.TopicPartition;

/** Builds Flink's Kafka source. */
public final class KafkaSources {
  private KafkaSources() {}

  /**
   * A source of the input's messages.
   *
   * @param group where offsets are committed, for the sake of lag monitors only
   */
  public static Source<RawMessage, ?, ?> of(KafkaInput input, ReadPlan plan, String group) {
    MarkingDeserializer marks = new MarkingDeserializer();
    KafkaSourceBuilder<RawMessage> source =
        KafkaSource.<RawMessage>builder()
            .setProperties(input.kafka().consumerProperties())
            .setProperty("partition.discovery.interval.ms", "10000")
            .setProperty("register.consumer.metrics", "false")
            .setTopics(input.topics())
            .setGroupId(group)
            .setStartingOffsets(new Planned(plan.starts()))
            .setDeserializer(marks);
    if (plan.isFinite()) {
      source.setBounded(new Planned(plan.stops()));
    }
    return new ResumableSource(source.build(), marks, input.kafka());
  }

  /** The planned offsets. A partition that is newer than the plan was empty then. */
  private record Planned(Map<TopicPartition, Long> offsets) implements OffsetsInitializer {
    @Override
    public Map<TopicPartition, Long> getPartitionOffsets(
        Collection<TopicPartition> partitions, PartitionOffsetsRetriever unused) {
      return partitions.stream()
          .collect(Collectors.toMap(p -> p, p -> offsets.getOrDefault(p, 0L)));
    }

    @Override
    @SuppressWarnings("deprecation") // The connector's interface asks for Kafka's old enum.
    public org.apache.kafka.clients.consumer.OffsetResetStrategy getAutoOffsetResetStrategy() {
      return org.apache.kafka.clients.consumer.OffsetResetStrategy.EARLIEST;
    }
  }
}
