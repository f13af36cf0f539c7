package dev.riftwatch.flink.kafka.clock;

import static dev.riftwatch.flink.kafka.source.ReadReport.PartitionProgress.NO_TIME;

import dev.riftwatch.flink.kafka.source.ReadReport.BatchHeader;
import dev.riftwatch.flink.kafka.source.ReadReport.GraphProgress;
import dev.riftwatch.flink.kafka.source.ReadReport.PartitionProgress;
import dev.riftwatch.state.Bytes;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.kafka.common.TopicPartition;

/**
 * One graph's event time: the least of the times of the partitions that carry it, leaving out those
 * that are silent. When all are, it follows the wall clock until the last event's window has
 * closed, and then waits, so that a dead feed does not look like dying communities.
 */
final class GraphClock {
  private static final int VERSION = 1;

  private final Timing timing;
  private final Map<TopicPartition, GraphLag> lags = new HashMap<>();
  private long time = NO_TIME;
  private long closedEnd;

  /** The window that a quiet feed's time runs on to. */
  private long lastEventEnd = NO_TIME;

  /** The last window that has an event, even a stray one. */
  private long lastDueEnd = NO_TIME;

  // Not stored: a restored graph is waking, and not known to be quiet.
  private long firstDueEnd = Long.MAX_VALUE;
  private long heardAt = NO_TIME;
  private long wokeAt = NO_TIME;
  private long allSilentAt = NO_TIME;

  /** A clock whose windows have closed up to this end. */
  GraphClock(Timing timing, long closedEnd) {
    this.timing = timing;
    this.closedEnd = closedEnd;
  }

  /** The clock that all graphs shared in a state of format 1 or 2. */
  static GraphClock shared(Timing timing, ClockState state) {
    GraphClock clock = new GraphClock(timing, state.closedEnd);
    clock.time = state.time;
    clock.lastEventEnd = state.sharedEventEnd;
    clock.lastDueEnd = state.lastDueEnd;
    state.positions.all().keySet().forEach(partition -> clock.lags.put(partition, new GraphLag()));
    return clock;
  }

  long time() {
    return time;
  }

  long closedEnd() {
    return closedEnd;
  }

  /** How long ago, in event time, its last result was due; negative while more are to come. */
  long dormantFor() {
    return closedEnd == NO_TIME || lastDueEnd == NO_TIME
        ? -1
        : closedEnd - lastDueEnd - timing.windowing().resultsAfterLastEvent();
  }

  /** As {@link EventClock#admit}. */
  OptionalLong admit(BatchHeader batch) {
    long pane = batch.pane();
    OptionalLong due = timing.windowing().dueEnd(pane, closedEnd, batch.removesNodes());
    due.ifPresent(
        end -> {
          firstDueEnd = Math.min(firstDueEnd, end);
          lastDueEnd = Math.max(lastDueEnd, end);
          if (end != pane) {
            lastEventEnd = Math.max(lastEventEnd, end);
          }
        });
    return due;
  }

  /** Takes in news from a partition, and says whether it is a sign of life. */
  boolean heard(PartitionProgress partition, GraphProgress read, long partitionTime, long now) {
    long seen = Math.max(partition.time(), read.highestTime());
    boolean isReaderBehind = seen != NO_TIME && partitionTime > seen + timing.lateness();
    lags.computeIfAbsent(partition.topicPartition(), unused -> new GraphLag())
        .heard(read, isReaderBehind ? partitionTime - seen : 0, now);
    if (read.highestTime() == NO_TIME || timing.isFarBehind(read.highestTime(), time)) {
      return false;
    }
    long end = timing.windowing().endAfter(read.highestTime());
    if (timing.isWithinReach(end, partition.timeAtRest())) {
      lastEventEnd = Math.max(lastEventEnd, end);
    } else if (partition.timeAtRest() != NO_TIME) {
      lastEventEnd = Math.max(lastEventEnd, timing.windowing().endAfter(partition.timeAtRest()));
    }
    if (heardAt <= now - timing.idle()) {
      wokeAt = now;
    }
    heardAt = now;
    allSilentAt = NO_TIME;
    return true;
  }

  /** Moves time as far as the partitions allow. */
  void follow(PartitionTimes partitions) {
    long slowest = Long.MAX_VALUE;
    long fastest = NO_TIME;
    for (Map.Entry<TopicPartition, GraphLag> lag : lags.entrySet()) {
      long reached = timeOn(lag.getKey(), lag.getValue(), partitions);
      fastest = Math.max(fastest, reached);
      // A feed that has fallen only a little behind is waited for, or it would be late for ever.
      if (!partitions.isSilent(lag.getKey()) && !timing.isFarBehind(reached, time)) {
        slowest = Math.min(slowest, reached);
      }
    }
    // A feed that starts or wakes up reaches one partition first, and the others a moment later.
    boolean isWaking = wokeAt > partitions.at() - timing.idle();
    long bound = isWaking ? partitions.slowest() : partitions.slowestBacklog();
    if (slowest != Long.MAX_VALUE) {
      allSilentAt = NO_TIME;
      advanceTo(Math.min(bound, slowest));
    } else {
      advanceTo(Math.min(bound, fastest));
      pace(fastest, bound, partitions.at());
    }
  }

  /** The next window to close, unless that takes more events. */
  Optional<EventClock.Awaited> awaited(Positions positions, Silence silence, long now) {
    if (lastEventEnd <= closedEnd) {
      return Optional.empty();
    }
    long next = closedEnd + timing.windowing().slide();
    long end =
        Math.min(lastEventEnd, firstDueEnd == Long.MAX_VALUE ? next : Math.max(firstDueEnd, next));
    long reached = time;
    long untilSilent = 0;
    for (TopicPartition partition : lags.keySet()) {
      long partitionTime = positions.get(partition).timeAtRest();
      reached = Math.max(reached, partitionTime);
      untilSilent = Math.max(untilSilent, silence.remaining(partition, partitionTime, now));
    }
    long ahead = reached == NO_TIME ? 0 : Math.max(0, end + timing.lateness() - reached);
    return Optional.of(new EventClock.Awaited(end, untilSilent + ahead));
  }

  byte[] toBytes() throws IOException {
    return Bytes.of(this::write);
  }

  private void write(DataOutput out) throws IOException {
    out.writeInt(VERSION);
    out.writeLong(closedEnd);
    out.writeLong(time);
    out.writeLong(lastEventEnd);
    out.writeLong(lastDueEnd);
    out.writeInt(lags.size());
    for (Map.Entry<TopicPartition, GraphLag> lag : lags.entrySet()) {
      out.writeUTF(lag.getKey().topic());
      out.writeInt(lag.getKey().partition());
      out.writeLong(lag.getValue().lag());
    }
  }

  static GraphClock fromBytes(byte[] bytes, Timing timing) throws IOException {
    DataInput in = Bytes.reader(bytes);
    if (in.readInt() != VERSION) {
      throw new IOException("this state was written by a later version of riftwatch");
    }
    GraphClock clock = new GraphClock(timing, in.readLong());
    clock.time = in.readLong();
    clock.lastEventEnd = in.readLong();
    clock.lastDueEnd = in.readLong();
    clock.firstDueEnd = NO_TIME;
    for (int left = in.readInt(); left > 0; left--) {
      clock.lags.put(new TopicPartition(in.readUTF(), in.readInt()), new GraphLag(in.readLong()));
    }
    return clock;
  }

  private long timeOn(TopicPartition partition, GraphLag lag, PartitionTimes partitions) {
    return lag.time(partitions.timeOf(partition), partitions.at(), timing.idle());
  }

  private void pace(long fastest, long bound, long at) {
    if (timing.isWithinReach(lastDueEnd, fastest)) {
      lastEventEnd = Math.max(lastEventEnd, lastDueEnd);
    }
    if (allSilentAt != NO_TIME && time != NO_TIME && lastEventEnd > closedEnd) {
      long paced = Math.min(time + at - allSilentAt, at);
      advanceTo(Math.min(Math.min(paced, bound), lastEventEnd + timing.lateness()));
    }
    allSilentAt = at;
  }

  private void advanceTo(long reached) {
    time = Math.max(time, reached);
    if (time != NO_TIME) {
      closedEnd = Math.max(closedEnd, timing.closedEndAt(time));
    }
  }
}
