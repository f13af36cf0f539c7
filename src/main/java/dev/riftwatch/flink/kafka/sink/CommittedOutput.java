package dev.riftwatch.flink.kafka.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.riftwatch.event.Parameter;
import dev.riftwatch.event.UserException;
import dev.riftwatch.flink.internal.Jobs;
import dev.riftwatch.flink.message.CompressedMessages;
import dev.riftwatch.kafka.KafkaConnection;
import dev.riftwatch.kafka.OutputTopics;
import dev.riftwatch.kafka.Topics;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;

/** Looks up what the output topics really hold. */
record CommittedOutput(KafkaConnection kafka, OutputTopics topics) implements Serializable {
  /** How far a broker's clock may be behind this one, if it is the broker that stamps records. */
  private static final Duration CLOCK_SKEW = Duration.ofMinutes(10);

  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final Duration POLL = Duration.ofMillis(100);

  /** Ends the job if any of the topics has a record, since new state would use its ids again. */
  void requireEmpty() {
    refuseIfFirstRecord(
        record -> true,
        "the topic '%s' already has results, and new state would reuse their ids. If another"
            + " monitor writes to it, leave that one to it. Otherwise resume from the state that"
            + " wrote them, or choose a new "
            + Parameter.OUTPUT_TOPIC);
  }

  /** Ends the job if the topics have been taken by another monitor than this one. */
  void requireNoOtherThan(String monitor) {
    refuseIfFirstRecord(
        record ->
            record.headers().lastHeader(KafkaSinks.MONITOR_HEADER) != null
                && !has(record, KafkaSinks.MONITOR_HEADER, monitor),
        "the topic '%s' has the results of another monitor, whose state is not this one's: resume"
            + " from that state, or start afresh with a new "
            + Parameter.STATE_DIR
            + " and "
            + Parameter.OUTPUT_TOPIC);
  }

  /** Waits, but no longer than this, for the transactions that are open now to end. */
  void awaitOpenTransactions(Duration patience) throws InterruptedException {
    Instant deadline = Instant.now().plus(patience);
    try (Consumer<byte[], byte[]> consumer = consumer()) {
      List<TopicPartition> partitions = Topics.partitions(consumer, topics.all());
      Map<TopicPartition, Long> ends = endsOfAllTransactions(partitions);
      while (Instant.now().isBefore(deadline)
          && consumer.endOffsets(partitions).entrySet().stream()
              .anyMatch(stable -> stable.getValue() < ends.getOrDefault(stable.getKey(), 0L))) {
        Thread.sleep(POLL.toMillis());
      }
    }
  }

  /** One monitor at most ever commits to a topic, so each partition's first record tells. */
  private void refuseIfFirstRecord(Predicate<ConsumerRecord<byte[], byte[]>> test, String why) {
    try (Consumer<byte[], byte[]> consumer = consumer()) {
      Map<TopicPartition, Long> unread =
          new HashMap<>(consumer.endOffsets(Topics.partitions(consumer, topics.all())));
      while (!unread.isEmpty()) {
        consumer.assign(List.copyOf(unread.keySet()));
        unread.entrySet().removeIf(end -> consumer.position(end.getKey()) >= end.getValue());
        ConsumerRecords<byte[], byte[]> records =
            consumer.poll(unread.isEmpty() ? Duration.ZERO : POLL);
        for (TopicPartition partition : records.partitions()) {
          unread.remove(partition);
          if (test.test(records.records(partition).get(0))) {
            throw Jobs.fatal(new UserException(why.formatted(partition.topic())));
          }
        }
      }
    }
  }

  /** Whether some messages' transaction was committed. It is all or nothing: one record tells. */
  boolean holds(CompressedMessages messages) throws IOException {
    long since = Math.max(0, messages.lastSentAt() - CLOCK_SKEW.toMillis());
    try (Consumer<byte[], byte[]> consumer = consumer()) {
      String topic = KafkaSinks.topicOf(messages.last(), topics);
      List<TopicPartition> partitions = Topics.partitions(consumer, List.of(topic));
      Map<TopicPartition, Long> ends = endsOfAllTransactions(partitions);
      // A transaction that is still being committed lies beyond these, unseen by the next query.
      Map<TopicPartition, Long> stableEnds = consumer.endOffsets(partitions);
      var firsts =
          consumer.offsetsForTimes(
              partitions.stream().collect(Collectors.toMap(p -> p, p -> since)));
      consumer.assign(partitions);
      stableEnds.forEach(
          (partition, end) -> {
            OffsetAndTimestamp first = firsts.get(partition);
            consumer.seek(partition, first == null ? end : Math.min(end, first.offset()));
          });
      return finds(
          consumer, ends, record -> has(record, KafkaSinks.ID_HEADER, messages.last().id()));
    }
  }

  private static boolean has(ConsumerRecord<byte[], byte[]> record, String name, String value) {
    Header header = record.headers().lastHeader(name);
    return header != null && Arrays.equals(header.value(), value.getBytes(UTF_8));
  }

  /** Where the partitions end, counting transactions whose fate is not yet known. */
  private Map<TopicPartition, Long> endsOfAllTransactions(List<TopicPartition> partitions) {
    try (Consumer<byte[], byte[]> consumer = kafka.uncommittedConsumer(Map.of())) {
      return consumer.endOffsets(partitions);
    }
  }

  private Consumer<byte[], byte[]> consumer() {
    return kafka.consumer(
        Map.of(
            ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
            "10",
            ConsumerConfig.FETCH_MIN_BYTES_CONFIG,
            "1",
            ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
            "earliest"));
  }

  private static boolean finds(
      Consumer<byte[], byte[]> consumer,
      Map<TopicPartition, Long> ends,
      Predicate<ConsumerRecord<byte[], byte[]>> wanted)
      throws IOException {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (ends.entrySet().stream().anyMatch(e -> consumer.position(e.getKey()) < e.getValue())) {
      for (ConsumerRecord<byte[], byte[]> record : consumer.poll(POLL)) {
        if (wanted.test(record)) {
          return true;
        }
        deadline = Instant.now().plus(PATIENCE);
      }
      if (Instant.now().isAfter(deadline)) {
        throw new IOException("an open transaction hides the end of " + ends.keySet());
      }
    }
    return false;
  }
}
