package dev.riftwatch.flink.kafka.clock;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.riftwatch.event.Windowing;
import dev.riftwatch.flink.chunk.WindowLayout;
import dev.riftwatch.flink.kafka.clock.EndOffsets.Extent;
import dev.riftwatch.flink.kafka.source.DecodeOperator;
import dev.riftwatch.flink.kafka.source.RawMessage;
import dev.riftwatch.flink.kafka.source.ReadPlan;
import dev.riftwatch.flink.kafka.source.ReadReport;
import dev.riftwatch.flink.kafka.source.ReadReport.BatchHeader;
import dev.riftwatch.flink.kafka.source.ReadReport.PartitionProgress;
import dev.riftwatch.input.record.InputFormat;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.flink.streaming.util.OneInputStreamOperatorTestHarness;
import org.apache.kafka.common.TopicPartition;

/**
 * A topic of two partitions, its decoder and a {@link LiveClock}, on a wall clock that a test
 * moves. Times are in seconds. The window is 20, the slide 5, lateness 5 and idle 10.
 */
final class SimulatedFeed {
  static final Windowing WINDOWS = new Windowing(20_000, 5_000);
  static final WindowLayout LAYOUT = new WindowLayout(WINDOWS, 1, null);
  static final TopicPartition A = new TopicPartition("edges", 0);
  static final TopicPartition B = new TopicPartition("edges", 1);
  static final ReadPlan ENDLESS = new ReadPlan(Map.of(A, 0L, B, 0L), Map.of());
  static final long START = 1_000_000;
  private static final Timing TIMING = new Timing(WINDOWS, 5_000, 10_000);

  final Map<TopicPartition, Long> beginnings = new HashMap<>(Map.of(A, 0L, B, 0L));
  final Map<TopicPartition, Long> ends = new HashMap<>(beginnings);
  final List<Positions.Loss> losses = new ArrayList<>();
  long now = START;
  int late;
  int rejected;
  ClockState state = ClockState.fresh(LAYOUT, ENDLESS, "out");
  LiveClock clock;

  private final Map<String, Long> closedEnds = new HashMap<>();
  private final Map<String, byte[]> stored = new HashMap<>();
  private OneInputStreamOperatorTestHarness<RawMessage, ReadReport> decoder;

  SimulatedFeed() throws Exception {
    start();
  }

  /** Takes a checkpoint and goes on from it. */
  void restart() throws Exception {
    deliver();
    clock.save();
    state = ClockState.fromBytes(state.toBytes());
    start();
  }

  void event(TopicPartition to, String graph, long time) throws Exception {
    send(
        to,
        "{\"source\":\"a\",\"target\":\"b\",\"graph\":\"%s\",\"time\":%d}".formatted(graph, time));
  }

  void eventWithoutTime(TopicPartition to, String graph) throws Exception {
    send(to, "{\"source\":\"a\",\"target\":\"b\",\"graph\":\"%s\"}".formatted(graph));
  }

  /** An event for each second in {@code [from, to]}, all at once. */
  void backlog(TopicPartition partition, String graph, long from, long to) throws Exception {
    for (long time = from; time <= to; time++) {
      event(partition, graph, time);
    }
  }

  void send(TopicPartition to, String json) throws Exception {
    long offset = ends.merge(to, 1L, Long::sum) - 1;
    decoder.setProcessingTime(now * 1000);
    decoder.processElement(
        new RawMessage("edges", to.partition(), 0, offset, now * 1000, json.getBytes(UTF_8), null),
        0);
  }

  /** Lets time pass, with a report and a poll every second. */
  void pass(int seconds) throws Exception {
    for (int second = 0; second < seconds; second++) {
      deliver();
      now++;
      Map<TopicPartition, Extent> extents = new HashMap<>();
      ends.forEach((p, end) -> extents.put(p, new Extent(beginnings.get(p), end, end)));
      EndOffsets poll = new EndOffsets(now * 1000, state.positions.all(), extents);
      losses.addAll(state.positions.reconcile(poll));
      clock.polled(poll, now * 1000);
    }
  }

  void deliver() throws Exception {
    decoder.prepareSnapshotPreBarrier(0);
    for (ReadReport report : decoder.extractOutputValues()) {
      for (BatchHeader batch : report.batches()) {
        long pane = batch.pane();
        OptionalLong due = clock.admit(batch);
        late += due.equals(OptionalLong.of(pane)) ? 0 : batch.events();
        rejected += due.isPresent() ? 0 : batch.events();
      }
      for (PartitionProgress progress : report.progress()) {
        state.positions.read(progress);
        clock.read(progress, now * 1000);
      }
    }
    decoder.getOutput().clear();
  }

  /** The end of a graph's last closed window; negative if it has none. */
  long closedEnd(String graph) {
    return closedEnds.getOrDefault(graph, PartitionProgress.NO_TIME) / 1000;
  }

  private void start() throws Exception {
    decoder =
        new OneInputStreamOperatorTestHarness<>(
            new DecodeOperator(InputFormat.DEFAULT, LAYOUT, Duration.ofMillis(TIMING.lateness())));
    decoder.setProcessingTime(now * 1000);
    decoder.open();
    clock = new LiveClock(state, TIMING, new InMap(stored), closedEnds::put, now * 1000);
  }

  private record InMap(Map<String, byte[]> clocks) implements LiveClock.ClockStore {
    @Override
    public byte[] get(String graph) {
      return clocks.get(graph);
    }

    @Override
    public void put(String graph, byte[] clock) {
      clocks.put(graph, clock);
    }

    @Override
    public Iterable<Map.Entry<String, byte[]>> entries() {
      return clocks.entrySet();
    }
  }
}
