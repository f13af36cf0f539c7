package dev.riftwatch.flink.kafka.clock;

import static dev.riftwatch.flink.kafka.source.ReadReport.PartitionProgress.NO_TIME;

import dev.riftwatch.event.Parameter;
import dev.riftwatch.event.UserException;
import dev.riftwatch.event.Windowing;
import dev.riftwatch.flink.chunk.WindowLayout;
import dev.riftwatch.flink.kafka.source.ReadPlan;
import dev.riftwatch.state.Bytes;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/**
 * The checkpointed part of the {@link EventClock}. There is one in a job, so it also carries the
 * version of the whole state, and the settings that the state was shaped by.
 */
final class ClockState {
  private static final int VERSION = 2;

  final WindowLayout layout;
  final boolean finite;
  private final String outputTopic;
  final Positions positions;

  /** The furthest that any graph has come. */
  long time = NO_TIME;

  /** Flink's watermarks start from nothing after a restore; this does not. */
  long closedEnd = NO_TIME;

  /** Only just after version 1, when all graphs shared a clock: the window it was running on to. */
  long sharedEventEnd = NO_TIME;

  /** The last window in which a graph that is still on that clock may have a result. */
  long sharedResultsEnd = NO_TIME;

  /** The window that a finite input ends with. */
  long lastDueEnd = NO_TIME;

  private ClockState(WindowLayout layout, boolean finite, String outputTopic) {
    this.outputTopic = outputTopic;
    this.layout = layout;
    this.finite = finite;
    this.positions = new Positions(finite);
  }

  static ClockState fresh(WindowLayout layout, ReadPlan plan, String outputTopic) {
    ClockState state = new ClockState(layout, plan.isFinite(), outputTopic);
    plan.starts()
        .forEach(
            (partition, start) -> {
              long stop = plan.stops().getOrDefault(partition, Long.MAX_VALUE);
              state.positions.put(partition, Position.startingAt(start, stop));
            });
    return state;
  }

  /**
   * Takes on the partitions that a new run reads.
   *
   * @throws UserException if its settings do not fit this state
   */
  void resumeAs(ClockState wanted) {
    // The source would go on reading a topic that was dropped, and a backfill cannot grow.
    boolean keepsTopics =
        finite ? wanted.topics().equals(topics()) : wanted.topics().containsAll(topics());
    if (!keepsTopics || !fixedOptions().equals(wanted.fixedOptions())) {
      throw new UserException(
          ("the saved state was made with `%s`, and cannot go on with `%s`. Pass the old options,"
                  + " or start afresh with a new %s and a new %s")
              .formatted(
                  describe(), wanted.describe(), Parameter.STATE_DIR, Parameter.OUTPUT_TOPIC));
    }
    if (!finite) {
      wanted.positions.all().keySet().forEach(read -> positions.put(read, positions.get(read)));
    }
  }

  private String fixedOptions() {
    return "%s%s %s"
        .formatted(
            layout,
            finite ? " " + Parameter.UNTIL_END : "",
            Parameter.OUTPUT_TOPIC.at(outputTopic));
  }

  private String describe() {
    return fixedOptions() + " " + Parameter.INPUT_TOPIC.at(String.join(",", topics()));
  }

  private List<String> topics() {
    return positions.all().keySet().stream()
        .map(TopicPartition::topic)
        .distinct()
        .sorted()
        .toList();
  }

  byte[] toBytes() throws IOException {
    return Bytes.of(this::write);
  }

  private void write(DataOutput out) throws IOException {
    out.writeInt(VERSION);
    layout.write(out);
    out.writeBoolean(finite);
    out.writeUTF(outputTopic);
    out.writeLong(time);
    out.writeLong(closedEnd);
    out.writeLong(sharedResultsEnd);
    out.writeLong(lastDueEnd);
    out.writeInt(positions.all().size());
    for (Map.Entry<TopicPartition, Position> entry : positions.all().entrySet()) {
      Position position = entry.getValue();
      out.writeUTF(entry.getKey().topic());
      out.writeInt(entry.getKey().partition());
      out.writeLong(position.next());
      out.writeLong(position.stop());
      out.writeLong(position.time());
      out.writeLong(position.timeAtRest());
      out.writeLong(position.gapFrom());
      out.writeLong(position.gapTo());
    }
  }

  static ClockState fromBytes(byte[] bytes) throws IOException {
    DataInput in = Bytes.reader(bytes);
    int version = in.readInt();
    if (version > VERSION) {
      throw new UserException(
          "the saved state has format %d, and this riftwatch reads up to %d: use a later release"
              .formatted(version, VERSION));
    }
    ClockState state =
        new ClockState(WindowLayout.read(in, version > 1), in.readBoolean(), in.readUTF());
    state.time = in.readLong();
    state.closedEnd = in.readLong();
    state.sharedResultsEnd = in.readLong();
    state.lastDueEnd = in.readLong();
    for (int left = in.readInt(); left > 0; left--) {
      TopicPartition partition = new TopicPartition(in.readUTF(), in.readInt());
      long next = in.readLong();
      long stop = in.readLong();
      long time = in.readLong();
      long timeAtRest = version == 1 ? time : in.readLong();
      state.positions.put(
          partition, new Position(next, stop, time, timeAtRest, in.readLong(), in.readLong()));
    }
    if (version == 1) {
      state.migrateSharedClock();
    }
    return state;
  }

  /** Version 1 has the shared clock's last event where its last result is now. */
  private void migrateSharedClock() {
    sharedEventEnd = sharedResultsEnd;
    if (lastDueEnd != NO_TIME) {
      Windowing windowing = layout.windowing();
      long lastActive = Math.max(lastDueEnd, closedEnd + windowing.slide());
      sharedResultsEnd = lastActive + windowing.resultsAfterLastEvent();
    }
  }
}
