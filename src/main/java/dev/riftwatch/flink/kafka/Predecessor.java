package dev.riftwatch.flink.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.riftwatch.event.CommunityChange;
import dev.riftwatch.event.Membership;
import dev.riftwatch.event.Parameter;
import dev.riftwatch.event.Result;
import dev.riftwatch.event.UserException;
import dev.riftwatch.flink.analysis.IdSource;
import dev.riftwatch.kafka.Follower;
import dev.riftwatch.kafka.KafkaConnection;
import dev.riftwatch.kafka.OutputTopics;
import dev.riftwatch.kafka.Published;
import dev.riftwatch.kafka.Topics;
import dev.riftwatch.tracking.lifecycle.FormerCommunities;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** The monitor whose community ids this one takes over. Its topics are read when first needed. */
public final class Predecessor implements IdSource {
  private static final long serialVersionUID = 1L;

  private final KafkaConnection kafka;
  private final OutputTopics topics;
  private transient @Nullable Map<String, FormerCommunities> byGraph;

  public Predecessor(KafkaConnection kafka, OutputTopics topics) {
    this.kafka = kafka;
    this.topics = topics;
  }

  /**
   * Makes sure that there is something to take over. Once the successor has published, the old
   * topics may go.
   *
   * @throws UserException if there is not
   */
  public void check(OutputTopics successor) {
    if (topics.equals(successor)) {
      throw new UserException(Parameter.IDS_FROM + " must differ from " + Parameter.OUTPUT_TOPIC);
    }
    try (Consumer<byte[], byte[]> consumer = kafka.consumer(Map.of())) {
      if (!hasRecords(consumer, successor.results())
          && !hasRecords(consumer, topics.membership())) {
        throw new UserException(
            "%s: the topic '%s' is missing or empty"
                .formatted(Parameter.IDS_FROM, topics.membership()));
      }
    } catch (AuthorizationException | InvalidTopicException refusal) {
      throw new UserException(Parameter.IDS_FROM + ": " + refusal.getMessage(), refusal);
    }
  }

  /** A graph's communities, once; none if the other monitor never saw it. */
  @Override
  public Optional<FormerCommunities> take(String graph) throws InterruptedException {
    if (byGraph == null) {
      byGraph = read();
    }
    return Optional.ofNullable(byGraph.remove(graph));
  }

  private Map<String, FormerCommunities> read() throws InterruptedException {
    Map<String, FormerCommunities> graphs = new HashMap<>();
    try (Follower follower =
        Follower.fromStart(kafka, List.of(topics.membership(), topics.results()))) {
      while (!follower.status().caughtUp()) {
        for (ConsumerRecord<byte[], byte[]> message : follower.poll()) {
          if (mayMatter(message) && Published.read(message).orElse(null) instanceof Result record) {
            FormerCommunities former =
                graphs.computeIfAbsent(record.graph(), unused -> new FormerCommunities());
            if (record.finding() instanceof Membership move) {
              former.add(move);
            } else if (record.finding() instanceof CommunityChange change) {
              former.add(change);
            }
          }
        }
      }
    }
    return graphs;
  }

  /** Most of the output topic's bytes are snapshots, which need not be parsed. */
  private boolean mayMatter(ConsumerRecord<byte[], byte[]> message) {
    Header id = message.headers().lastHeader("id");
    return message.topic().equals(topics.membership())
        || id == null
        || new String(id.value(), UTF_8).contains("/community/");
  }

  private static boolean hasRecords(Consumer<?, ?> consumer, String topic) {
    return consumer.endOffsets(Topics.partitions(consumer, List.of(topic))).values().stream()
        .anyMatch(end -> end > 0);
  }
}
