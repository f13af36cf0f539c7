package dev.riftwatch.job.clock;

import dev.riftwatch.job.clock.Survey.Extent;
import dev.riftwatch.job.ingest.KafkaInput;
import dev.riftwatch.kafka.Topics;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Asks the brokers where the input ends, on a thread of its own. From inside a job, a silent
 * partition, a backlog and an outage all look the same; to the brokers they do not.
 */
final class Surveyor implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final Duration PEEK = Duration.ofMillis(100);
  private static final long ASK_EVERY_MILLIS = 200;

  private final List<String> topics;
  private final Consumer<byte[], byte[]> consumer;

  /** An open transaction hides the true end from the other consumer, and is no silence. */
  private final Consumer<byte[], byte[]> uncommitted;

  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(new ExecutorThreadFactory("riftwatch-surveyor"));

  /** Where each partition's reader was at the last survey. */
  private final Map<TopicPartition, Long> lastSeenAt = new HashMap<>();

  /** Where a peek last found a record waiting. */
  private final Map<TopicPartition, Long> backlogAt = new HashMap<>();

  private @Nullable Future<Survey> pending;
  private long askedAt;

  Surveyor(KafkaInput input) {
    topics = input.topics();
    Map<String, String> settings =
        Map.of(
            ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG,
            "" + PATIENCE.toMillis(),
            ConsumerConfig.METADATA_MAX_AGE_CONFIG,
            "" + PATIENCE.toMillis(),
            ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
            "10",
            ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
            "1");
    consumer = input.kafka().consumer(settings);
    uncommitted = input.kafka().uncommittedConsumer(settings);
  }

  /** Starts a survey, unless the last one is recent or its answer has not been taken. */
  void askIfDue(long now, Supplier<Map<TopicPartition, Position>> reached) {
    if (pending == null && now - askedAt >= ASK_EVERY_MILLIS) {
      askedAt = now;
      Map<TopicPartition, Position> positions = reached.get();
      pending = thread.submit(() -> new Survey(now, positions, extents(positions)));
    }
  }

  /** The last survey, once, when it is done. It has failed if the brokers did not answer. */
  @Nullable Future<Survey> takeAnswer() {
    Future<Survey> answer = pending;
    if (answer == null || !answer.isDone()) {
      return null;
    }
    pending = null;
    return answer;
  }

  private Map<TopicPartition, Extent> extents(Map<TopicPartition, Position> positions) {
    List<TopicPartition> partitions = Topics.partitions(consumer, topics);
    Map<TopicPartition, Long> beginnings = consumer.beginningOffsets(partitions);
    Map<TopicPartition, Extent> extents = new HashMap<>();
    uncommitted
        .endOffsets(partitions)
        .forEach(
            (partition, last) -> {
              Position position = positions.getOrDefault(partition, Position.NEW);
              long beginning = beginnings.getOrDefault(partition, 0L);
              long from = Math.max(position.next(), beginning);
              long end = Math.min(last, position.stop());
              // Only a reader that has stopped short of the end needs explaining.
              boolean stuck = Long.valueOf(from).equals(lastSeenAt.put(partition, from));
              boolean empty = stuck && (from >= end || !holdsRecord(partition, from, end));
              extents.put(partition, new Extent(beginning, empty ? position.next() : end, end));
            });
    return extents;
  }

  /** Whether there is, or may be, a record in {@code [from, end)}. */
  private boolean holdsRecord(TopicPartition partition, long from, long end) {
    if (Long.valueOf(from).equals(backlogAt.get(partition))) {
      return true;
    }
    consumer.assign(List.of(partition));
    consumer.seek(partition, from);
    try {
      for (ConsumerRecord<byte[], byte[]> record : consumer.poll(PEEK)) {
        if (record.offset() < end) {
          backlogAt.put(partition, from);
          return true;
        }
      }
      return consumer.position(partition) < end;
    } finally {
      consumer.unsubscribe();
    }
  }

  @Override
  public void close() {
    for (Consumer<byte[], byte[]> client : List.of(consumer, uncommitted)) {
      client.wakeup();
      thread.execute(() -> client.close(CloseOptions.timeout(Duration.ZERO)));
    }
    thread.shutdown();
  }
}
