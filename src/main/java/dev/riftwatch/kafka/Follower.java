package dev.riftwatch.kafka;

import dev.riftwatch.event.Parameter;
import dev.riftwatch.event.UserException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads the committed records of every partition of some topics, including topics and partitions
 * that appear later. It outlasts a broker outage. Only {@link #status} may be called from another
 * thread; to stop a follower, interrupt the thread that polls it.
 */
public final class Follower implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Follower.class);
  private static final Duration SURVEY_INTERVAL = Duration.ofSeconds(1);
  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final Duration POLL_WAIT = Duration.ofMillis(200);

  /**
   * What a follower knew when its last poll ended.
   *
   * @param brokerAnswers false once a question to the broker has gone unanswered for some seconds
   * @param caughtUp whether it has read all that was there when it started, or after an outage
   * @param missingTopics those that do not exist yet
   */
  public record ReadStatus(boolean brokerAnswers, boolean caughtUp, List<String> missingTopics) {}

  private final Consumer<byte[], byte[]> consumer;
  private final List<String> topics;
  private final boolean hasGroup;
  private boolean skipHistory;
  private @Nullable Map<TopicPartition, Long> backlogEnds;
  private long nextSurvey = System.nanoTime();
  private volatile ReadStatus status = new ReadStatus(true, false, List.of());

  private Follower(
      KafkaConnection kafka, List<String> topics, boolean skipHistory, Map<String, String> group) {
    Map<String, String> settings = new HashMap<>(group);
    settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    settings.put(ConsumerConfig.METADATA_MAX_AGE_CONFIG, Long.toString(PATIENCE.toMillis()));
    // A survey queues behind the fetch that is waiting on the same connection.
    settings.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, Long.toString(POLL_WAIT.toMillis()));
    this.consumer = kafka.consumer(settings);
    this.topics = List.copyOf(topics);
    this.hasGroup = !group.isEmpty();
    this.skipHistory = skipHistory;
  }

  /** Reads all that the topics hold, and then what comes. */
  public static Follower fromStart(KafkaConnection kafka, List<String> topics) {
    return new Follower(kafka, topics, false, Map.of());
  }

  /** Reads only what is written after its first poll. */
  public static Follower fromNow(KafkaConnection kafka, List<String> topics) {
    return new Follower(kafka, topics, true, Map.of());
  }

  /**
   * Reads on from the group's last {@link #commit}.
   *
   * @param fromStart where a group begins that has never committed: the start, or else now
   */
  public static Follower resuming(
      KafkaConnection kafka, List<String> topics, String group, boolean fromStart) {
    return new Follower(kafka, topics, !fromStart, Map.of(ConsumerConfig.GROUP_ID_CONFIG, group));
  }

  /**
   * The next records, in order within each partition; none if none came in a short wait.
   *
   * @throws UserException if the broker will never let this client read the topics
   */
  public List<ConsumerRecord<byte[], byte[]>> poll() throws InterruptedException {
    List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
    try {
      if (System.nanoTime() - nextSurvey >= 0) {
        survey();
      }
      if (consumer.assignment().isEmpty()) {
        Thread.sleep(POLL_WAIT.toMillis());
      } else {
        consumer.poll(POLL_WAIT).forEach(records::add);
      }
      if (!status.caughtUp && hasReadBacklog()) {
        update(new ReadStatus(true, true, status.missingTopics));
      }
    } catch (RetriableException silence) {
      backlogEnds = null;
      update(new ReadStatus(false, false, status.missingTopics));
    } catch (AuthenticationException | AuthorizationException | InvalidTopicException refusal) {
      throw new UserException(
          "cannot read %s: %s".formatted(String.join(", ", topics), refusal.getMessage()), refusal);
    }
    return records;
  }

  public ReadStatus status() {
    return status;
  }

  /**
   * Saves where a {@link #resuming} follower of the same group will start: after all that has been
   * polled, or at the first of these records in its partition.
   *
   * @param unfinished records that were polled but have not been dealt with
   * @param metadata by partition number, what to keep beside the offset
   * @return false if the broker did not answer, or there is no topic yet
   */
  public boolean commit(
      Stream<ConsumerRecord<byte[], byte[]>> unfinished, IntFunction<String> metadata) {
    try {
      Map<TopicPartition, Long> next = new HashMap<>();
      consumer.assignment().forEach(each -> next.put(each, consumer.position(each, PATIENCE)));
      unfinished.forEach(
          r -> next.merge(new TopicPartition(r.topic(), r.partition()), r.offset(), Math::min));
      Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
      next.forEach(
          (partition, offset) ->
              offsets.put(
                  partition, new OffsetAndMetadata(offset, metadata.apply(partition.partition()))));
      consumer.commitSync(offsets, PATIENCE);
      return !offsets.isEmpty();
    } catch (RetriableException silence) {
      return false;
    } catch (CommitFailedException | AuthorizationException refusal) {
      throw new UserException(
          "Kafka refused to keep the place of the consumer group: choose a "
              + Parameter.GROUP
              + " that no other program uses, and that this user may read",
          refusal);
    }
  }

  /** Looks for new partitions. Asking for their ends proves that the broker is there. */
  private void survey() {
    List<TopicPartition> partitions = new ArrayList<>();
    List<String> missing = new ArrayList<>();
    for (String topic : topics) {
      List<PartitionInfo> found = consumer.partitionsFor(topic, PATIENCE);
      found.forEach(info -> partitions.add(new TopicPartition(topic, info.partition())));
      if (found.isEmpty()) {
        missing.add(topic);
      }
    }
    consumer.assign(partitions);
    Map<TopicPartition, Long> ends = consumer.endOffsets(partitions, PATIENCE);
    if (skipHistory && !hasCommitted()) {
      ends.forEach(consumer::seek);
    }
    skipHistory = false;
    if (hasGroup) {
      consumer.beginningOffsets(partitions, PATIENCE).forEach(this::reportDeleted);
    }
    if (backlogEnds == null) {
      backlogEnds = ends;
    }
    update(new ReadStatus(true, status.caughtUp, List.copyOf(missing)));
    nextSurvey = System.nanoTime() + SURVEY_INTERVAL.toNanos();
  }

  /** The consumer would move on to the first record that is left, and say nothing. */
  private void reportDeleted(TopicPartition partition, long first) {
    long position = consumer.position(partition, PATIENCE);
    if (position < first) {
      LOG.error(
          "Kafka deleted offsets {} to {} of {} before they were read",
          position,
          first - 1,
          partition);
      consumer.seek(partition, first);
    }
  }

  private void update(ReadStatus now) {
    if (now.brokerAnswers != status.brokerAnswers) {
      LOG.info(now.brokerAnswers ? "Kafka answers again" : "Kafka does not answer; still trying");
    }
    if (!now.missingTopics.isEmpty() && status.missingTopics.isEmpty()) {
      LOG.info("Waiting for {} to be created", String.join(", ", now.missingTopics));
    }
    status = now;
  }

  private boolean hasCommitted() {
    return hasGroup
        && consumer.committed(consumer.assignment(), PATIENCE).values().stream()
            .anyMatch(Objects::nonNull);
  }

  private boolean hasReadBacklog() {
    Map<TopicPartition, Long> ends = backlogEnds;
    return ends != null
        && consumer.assignment().stream()
            .allMatch(each -> consumer.position(each, PATIENCE) >= ends.getOrDefault(each, 0L));
  }

  @Override
  public void close() {
    KafkaConnection.closeAtOnce(consumer);
  }
}
