package dev.riftwatch.flink.kafka.clock;

import dev.riftwatch.flink.kafka.clock.EndOffsets.Extent;
import dev.riftwatch.flink.kafka.source.KafkaInput;
import dev.riftwatch.flink.kafka.source.LogRewrittenException;
import dev.riftwatch.kafka.Topics;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/**
 * Asks the brokers where the input ends, on a thread of its own. From inside a job, a silent
 * partition, a backlog and an outage all look the same; to the brokers they do not.
 */
final class EndOffsetPoller implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(15);
  private static final Duration POLL = Duration.ofMillis(20);
  private static final long ASK_EVERY_MILLIS = 200;

  private final List<String> topics;
  private final Admin admin;
  private final Consumer<byte[], byte[]> consumer;

  /** An open transaction hides the true end from the other consumer, and is no silence. */
  private final Consumer<byte[], byte[]> uncommitted;

  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(
          BasicThreadFactory.builder().namingPattern("riftwatch-poller-%d").daemon(true).build());

  private final Map<String, Uuid> topicIds = new HashMap<>();

  /** Where each partition's reader was at the last poll. */
  private final Map<TopicPartition, Long> lastSeenAt = new HashMap<>();

  /** Where a peek last found a record waiting. */
  private final Map<TopicPartition, Long> backlogAt = new HashMap<>();

  private @Nullable Future<EndOffsets> pending;
  private long askedAt;

  EndOffsetPoller(KafkaInput input) {
    topics = input.topics();
    Map<String, String> settings =
        Map.of(
            ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG,
            "" + PATIENCE.toMillis(),
            ConsumerConfig.METADATA_MAX_AGE_CONFIG,
            "5000",
            ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
            "10",
            ConsumerConfig.FETCH_MIN_BYTES_CONFIG,
            "1",
            ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
            "1");
    admin = input.kafka().admin();
    consumer = input.kafka().consumer(settings);
    uncommitted = input.kafka().uncommittedConsumer(settings);
  }

  /** Starts a poll, unless the last one is recent or its answer has not been taken. */
  void askIfDue(long now, Supplier<Map<TopicPartition, Position>> reached) {
    if (pending == null && now - askedAt >= ASK_EVERY_MILLIS) {
      askedAt = now;
      Map<TopicPartition, Position> positions = reached.get();
      pending = thread.submit(() -> new EndOffsets(now, positions, extents(positions)));
    }
  }

  /**
   * The last poll, once, when it is done. It has failed if the brokers did not answer, or with a
   * {@link LogRewrittenException}.
   */
  @Nullable Future<EndOffsets> takeAnswer() {
    Future<EndOffsets> answer = pending;
    if (answer == null || !answer.isDone()) {
      return null;
    }
    pending = null;
    return answer;
  }

  private Map<TopicPartition, Extent> extents(Map<TopicPartition, Position> positions)
      throws InterruptedException, ExecutionException, LogRewrittenException {
    List<TopicPartition> partitions = Topics.partitions(consumer, topics);
    Map<TopicPartition, Long> beginnings = consumer.beginningOffsets(partitions);
    Map<TopicPartition, Long> ends = uncommitted.endOffsets(partitions);
    requireSameTopics();
    Map<TopicPartition, Extent> extents = new HashMap<>();
    Map<TopicPartition, Range> unread = new HashMap<>();
    ends.forEach(
        (partition, last) -> {
          Position position = positions.getOrDefault(partition, Position.NEW);
          long beginning = beginnings.getOrDefault(partition, 0L);
          long from = Math.max(position.next(), beginning);
          long end = Math.min(last, position.stop());
          extents.put(partition, new Extent(beginning, end, end));
          // Only a reader that has stopped short of the end needs explaining.
          if (Long.valueOf(from).equals(lastSeenAt.put(partition, from))) {
            unread.put(partition, new Range(from, end));
          }
        });
    for (TopicPartition partition : holdingNoRecord(unread)) {
      long next = positions.getOrDefault(partition, Position.NEW).next();
      extents.computeIfPresent(
          partition, (key, all) -> new Extent(all.beginning(), next, all.end()));
    }
    return extents;
  }

  private void requireSameTopics()
      throws InterruptedException, ExecutionException, LogRewrittenException {
    for (Map.Entry<String, Uuid> topic : Topics.ids(admin, topics).entrySet()) {
      Uuid known = topicIds.put(topic.getKey(), topic.getValue());
      if (known != null && !known.equals(topic.getValue())) {
        throw new LogRewrittenException(
            "the topic '" + topic.getKey() + "' was deleted and created again");
      }
    }
  }

  private record Range(long from, long end) {}

  /** Those partitions whose range is all deleted, aborted or transaction markers. */
  private Set<TopicPartition> holdingNoRecord(Map<TopicPartition, Range> unread) {
    Set<TopicPartition> empty = new HashSet<>();
    Map<TopicPartition, Range> unknown = new HashMap<>();
    unread.forEach(
        (partition, range) -> {
          if (range.from >= range.end) {
            empty.add(partition);
          } else if (!Long.valueOf(range.from).equals(backlogAt.get(partition))) {
            unknown.put(partition, range);
          }
        });
    if (!unknown.isEmpty()) {
      Map<TopicPartition, Long> stableEnds = consumer.endOffsets(unknown.keySet());
      unknown
          .entrySet()
          .removeIf(open -> stableEnds.getOrDefault(open.getKey(), 0L) < open.getValue().end);
      empty.addAll(peek(unknown));
    }
    return empty;
  }

  /** Reads the ranges, all at once, and returns those that ended before any record. */
  private Set<TopicPartition> peek(Map<TopicPartition, Range> ranges) {
    Set<TopicPartition> empty = new HashSet<>();
    Set<TopicPartition> waiting = new HashSet<>(ranges.keySet());
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    consumer.assign(waiting);
    try {
      ranges.forEach((partition, range) -> consumer.seek(partition, range.from));
      while (!waiting.isEmpty() && System.nanoTime() - deadline < 0) {
        ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL);
        ranges.forEach(
            (partition, range) -> {
              boolean hasRecord =
                  records.records(partition).stream()
                      .anyMatch(record -> record.offset() < range.end);
              if ((hasRecord || consumer.position(partition) >= range.end)
                  && waiting.remove(partition)) {
                consumer.pause(List.of(partition));
                if (hasRecord) {
                  backlogAt.put(partition, range.from);
                } else {
                  empty.add(partition);
                }
              }
            });
      }
      return empty;
    } finally {
      consumer.unsubscribe();
    }
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
    for (Consumer<byte[], byte[]> client : List.of(consumer, uncommitted)) {
      client.wakeup();
      thread.execute(() -> client.close(CloseOptions.timeout(Duration.ZERO)));
    }
    thread.shutdown();
  }
}
