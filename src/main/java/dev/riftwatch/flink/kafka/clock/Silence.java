package dev.riftwatch.flink.kafka.clock;

import static dev.riftwatch.flink.kafka.source.ReadReport.PartitionProgress.NO_TIME;

import dev.riftwatch.flink.kafka.clock.EndOffsets.Extent;
import dev.riftwatch.flink.kafka.source.ReadReport.PartitionProgress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Decides which partitions are silent: seen to be read to their end, with no usable event, for the
 * whole idle time. It is not checkpointed, because silence has to be witnessed.
 *
 * <p>When a feed stalls, each shipper sends its backlog in its own time. So while one partition
 * races through a backlog, those that fell silent with it are waited for.
 */
final class Silence {
  /** How long they are waited for after the racing, and how far apart they may have stopped. */
  static final long PATIENCE_MILLIS = 120_000;

  /** How long at most, since a paced replay of history races for as long as it lasts. */
  private static final long LONGEST_RACE_MILLIS = 15 * 60_000;

  /** An end that the reader has yet to reach. */
  private record Goal(long offset, long seenAt) {}

  private static final class Watch {
    long heardAt;
    boolean hasHadEvents;
    boolean isReadThrough;
    long readToEndAt = NO_TIME;
    @Nullable Goal goal;

    // Since its last pause: when that ended, who paused too, and how far its time was off the
    // clock.
    long wokeAt;
    List<Watch> companions = List.of();
    long offset;

    // It is waited for until the clock or its own time reaches one of these.
    long awaitedUntil = NO_TIME;
    long awaitedTime = NO_TIME;
  }

  private final long idleMillis;
  private final long startedAt;
  private final Map<TopicPartition, Watch> watches = new HashMap<>();
  private long watchingSince;

  Silence(long idleMillis, Positions positions, long now) {
    this.idleMillis = idleMillis;
    this.startedAt = now;
    this.watchingSince = now;
    positions
        .all()
        .forEach((partition, at) -> watchOf(partition).hasHadEvents = at.timeAtRest() != NO_TIME);
  }

  /** Has every partition prove its silence anew. */
  void restart(long now) {
    watchingSince = now;
  }

  /** Takes in a sign of life. */
  void heard(PartitionProgress read, long now) {
    Watch watch = watchOf(read.topicPartition());
    if (watch.heardAt == startedAt || now - watch.heardAt >= PartitionProgress.REST_MILLIS) {
      wake(watch, read, now);
    }
    watch.heardAt = now;
    watch.hasHadEvents = true;
    if (read.timeAtRest() != NO_TIME && read.timeAtRest() - now > watch.offset + idleMillis) {
      watch.offset = read.timeAtRest() - now;
      for (Watch companion : watch.companions) {
        companion.awaitedUntil =
            Math.min(now + PATIENCE_MILLIS, watch.wokeAt + LONGEST_RACE_MILLIS);
        companion.awaitedTime = Math.max(companion.awaitedTime, read.timeAtRest() - idleMillis);
      }
    }
  }

  /** Takes in a partition's extent as of {@code askedAt}. */
  void polled(TopicPartition partition, long next, Extent extent, long askedAt) {
    Watch watch = watchOf(partition);
    Goal goal = watch.goal;
    watch.isReadThrough = next >= extent.emptyFrom() || (goal != null && next >= goal.offset);
    if (next >= extent.emptyFrom()) {
      watch.readToEndAt = askedAt;
      watch.goal = null;
    } else if (goal == null || next >= goal.offset) {
      // A steady flow keeps the reader just short of the end: having reached an earlier one will
      // do.
      watch.readToEndAt = goal == null ? watch.readToEndAt : goal.seenAt;
      watch.goal = new Goal(extent.emptyFrom(), askedAt);
    }
  }

  /** Whether a partition may hold events, of any graph, that were sent a while ago. */
  boolean hasBacklog(TopicPartition partition, long at) {
    return watchOf(partition).readToEndAt < at - idleMillis;
  }

  /** Whether nothing has followed a partition's last event for a moment. */
  boolean isAtRest(TopicPartition partition) {
    return isQuiet(watchOf(partition), Math.min(idleMillis, PartitionProgress.REST_MILLIS));
  }

  /** Whether time may move on without a partition that has come as far as this time. */
  boolean isSilent(TopicPartition partition, long time, long at) {
    Watch watch = watchOf(partition);
    boolean isAwaited = at < watch.awaitedUntil && time < watch.awaitedTime;
    return !isAwaited && watch.isReadThrough && isQuiet(watch, idleMillis);
  }

  /** How much longer it takes until a partition is silent, if nothing more arrives. */
  long remaining(TopicPartition partition, long time, long now) {
    Watch watch = watchOf(partition);
    long silentAt = Math.max(watchingSince, watch.heardAt) + idleMillis;
    long awaitedUntil = time < watch.awaitedTime ? watch.awaitedUntil : now;
    return Math.max(now, Math.max(silentAt, awaitedUntil)) - now;
  }

  private void wake(Watch watch, PartitionProgress read, long now) {
    // A feed that starts has not stalled.
    watch.companions =
        watches.values().stream()
            .filter(other -> watch.hasHadEvents && other.hasHadEvents)
            .filter(other -> other.heardAt >= watch.heardAt - PATIENCE_MILLIS)
            .toList();
    watch.wokeAt = now;
    watch.offset = read.lowestTime() - now;
  }

  private boolean isQuiet(Watch watch, long millis) {
    return watch.readToEndAt >= Math.max(watchingSince, watch.heardAt) + millis;
  }

  private Watch watchOf(TopicPartition partition) {
    return watches.computeIfAbsent(
        partition,
        unused -> {
          Watch watch = new Watch();
          watch.heardAt = startedAt;
          return watch;
        });
  }
}
