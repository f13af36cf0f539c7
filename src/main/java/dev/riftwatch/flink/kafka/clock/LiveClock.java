package dev.riftwatch.flink.kafka.clock;

import static dev.riftwatch.flink.kafka.source.ReadReport.PartitionProgress.NO_TIME;

import dev.riftwatch.flink.kafka.source.ReadReport.BatchHeader;
import dev.riftwatch.flink.kafka.source.ReadReport.GraphProgress;
import dev.riftwatch.flink.kafka.source.ReadReport.PartitionProgress;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * The time of an input that never ends. Each graph has a {@link GraphClock} of its own, and the
 * state's time is that of the furthest.
 *
 * <p>A graph that has had its last result is dormant. Its clock leaves the heap, and moves only now
 * and then, so that its monitor still forgets what is old.
 */
final class LiveClock implements EventClock {
  /** Where every graph's clock is kept. */
  interface ClockStore {
    byte @Nullable [] get(String graph) throws Exception;

    void put(String graph, byte[] clock) throws Exception;

    Iterable<Map.Entry<String, byte[]>> entries() throws Exception;
  }

  /** With a longer pause between polls, nobody was watching. */
  private static final long MOST_POLL_GAP_MILLIS = 10_000;

  private static final long DORMANT_CHECK_MILLIS = 600_000;

  /** A dormant clock moves once it would add this share to its time asleep. */
  private static final double DORMANT_STEP = 0.01;

  /**
   * No graph has this name. It stands for those that have had no event since they shared a clock.
   */
  private static final String SHARED = "";

  private final ClockState state;
  private final Timing timing;
  private final ClockStore store;
  private final ObjLongConsumer<String> closings;
  private final Silence silence;
  private final Map<String, GraphClock> awake = new HashMap<>();
  private final Set<String> unsaved = new HashSet<>();
  private long lastAnswerAt;
  private long dormantCheckedAt = NO_TIME;

  /**
   * A clock that goes on from a state.
   *
   * @param closings is told the end up to which a graph's windows have closed, and is told it
   *     before the graph's first event is admitted
   */
  LiveClock(
      ClockState state, Timing timing, ClockStore store, ObjLongConsumer<String> closings, long now)
      throws Exception {
    this.state = state;
    this.timing = timing;
    this.store = store;
    this.closings = closings;
    this.silence = new Silence(timing.idle(), state.positions, now);
    this.lastAnswerAt = now;
    for (Map.Entry<String, byte[]> saved : store.entries()) {
      GraphClock graph = GraphClock.fromBytes(saved.getValue(), timing);
      if (graph.dormantFor() < 0) {
        awake.put(saved.getKey(), graph);
      }
    }
    if (state.sharedEventEnd != NO_TIME) {
      awake.put(SHARED, GraphClock.shared(timing, state));
      unsaved.add(SHARED);
    }
  }

  @Override
  public OptionalLong admit(BatchHeader batch) throws Exception {
    return wake(batch.graph()).admit(batch);
  }

  @Override
  public void read(PartitionProgress progress, long now) throws Exception {
    Map<TopicPartition, Long> times = new HashMap<>();
    state.positions.all().forEach((partition, position) -> times.put(partition, position.time()));
    // Without a poll, nothing is known to be silent or read to its end.
    PartitionTimes partitions = PartitionTimes.of(now, times, Set.of(), any -> true);
    boolean isAlive = false;
    for (GraphProgress read : progress.graphs()) {
      GraphClock graph = wake(read.graph());
      if (graph.heard(progress, read, partitions.timeOf(progress.topicPartition()), now)) {
        isAlive = true;
        move(read.graph(), graph, partitions);
      }
    }
    if (isAlive) {
      silence.heard(progress, now);
    }
  }

  @Override
  public void polled(EndOffsets poll, long now) throws Exception {
    if (poll.askedAt() - lastAnswerAt > MOST_POLL_GAP_MILLIS) {
      unreachable(now);
    }
    lastAnswerAt = now;
    if (poll.extents().isEmpty()) {
      return;
    }
    PartitionTimes partitions = timesIn(poll);
    for (var graphs = awake.entrySet().iterator(); graphs.hasNext(); ) {
      Map.Entry<String, GraphClock> graph = graphs.next();
      move(graph.getKey(), graph.getValue(), partitions);
      if (graph.getValue().dormantFor() >= 0) {
        store.put(graph.getKey(), graph.getValue().toBytes());
        unsaved.remove(graph.getKey());
        graphs.remove();
      }
    }
    if (dormantCheckedAt <= now - DORMANT_CHECK_MILLIS) {
      dormantCheckedAt = now;
      moveDormant(partitions);
    }
  }

  /** Producers need time to reconnect, too. */
  @Override
  public void unreachable(long now) {
    silence.restart(now);
  }

  @Override
  public void save() throws Exception {
    for (String graph : unsaved) {
      store.put(graph, Objects.requireNonNull(awake.get(graph)).toBytes());
    }
    unsaved.clear();
  }

  @Override
  public Optional<Awaited> awaited(long now) {
    return awake.values().stream()
        .flatMap(graph -> graph.awaited(state.positions, silence, now).stream())
        .min(Comparator.comparingLong(Awaited::millis));
  }

  /** The clock of a graph that has news. */
  private GraphClock wake(String graph) throws Exception {
    GraphClock clock = awake.get(graph);
    if (clock == null) {
      byte[] saved = store.get(graph);
      if (saved != null) {
        clock = GraphClock.fromBytes(saved, timing);
      } else {
        clock = new GraphClock(timing, Math.min(state.closedEnd, state.sharedResultsEnd));
        closings.accept(graph, clock.closedEnd());
      }
      awake.put(graph, clock);
    }
    unsaved.add(graph);
    return clock;
  }

  /** Uses the times from before the poll: it proves nothing about what has come since. */
  private PartitionTimes timesIn(EndOffsets poll) {
    Map<TopicPartition, Long> times = new HashMap<>();
    Set<TopicPartition> silent = new HashSet<>();
    long at = poll.askedAt();
    poll.extents()
        .forEach(
            (partition, extent) -> {
              Position position = state.positions.get(partition);
              long time = poll.positions().getOrDefault(partition, Position.NEW).time();
              silence.polled(partition, position.next(), extent, at);
              if (silence.isAtRest(partition)) {
                state.positions.put(partition, position.atRest());
                time = position.timeAtRest();
              }
              times.put(partition, time);
              if (silence.isSilent(partition, time, at)) {
                silent.add(partition);
              }
            });
    return PartitionTimes.of(at, times, silent, partition -> silence.hasBacklog(partition, at));
  }

  private void move(String graph, GraphClock clock, PartitionTimes partitions) {
    long before = clock.closedEnd();
    clock.follow(partitions);
    state.time = Math.max(state.time, clock.time());
    if (clock.closedEnd() > before) {
      unsaved.add(graph);
      announce(graph, clock);
    }
  }

  private void moveDormant(PartitionTimes partitions) throws Exception {
    for (Map.Entry<String, byte[]> saved : store.entries()) {
      if (!awake.containsKey(saved.getKey())) {
        GraphClock clock = GraphClock.fromBytes(saved.getValue(), timing);
        long before = clock.dormantFor();
        clock.follow(partitions);
        if ((double) (clock.dormantFor() - before) > DORMANT_STEP * (double) before) {
          saved.setValue(clock.toBytes());
          announce(saved.getKey(), clock);
        }
      }
    }
  }

  private void announce(String graph, GraphClock clock) {
    closings.accept(graph, clock.closedEnd());
    state.closedEnd = Math.max(state.closedEnd, clock.closedEnd());
  }
}
