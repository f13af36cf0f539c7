package dev.riftwatch.flink.kafka.clock;

import dev.riftwatch.event.Origin;
import dev.riftwatch.event.Rejected;
import dev.riftwatch.flink.kafka.clock.EndOffsets.Extent;
import dev.riftwatch.flink.kafka.source.ReadReport.PartitionProgress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/** How far each partition has been read, and what was deleted before it could be. */
final class Positions {
  /** Offsets {@code [from, to)} that Kafka deleted before they were read. */
  record Loss(TopicPartition partition, long from, long to) {
    Rejected toRejected() {
      return new Rejected(
          "deleted before it was read",
          "Kafka deleted offsets %d to %d of %s before they were read; lengthen its retention"
              .formatted(from, to - 1, partition),
          new Origin.Message(partition.topic(), partition.partition(), from),
          null);
    }
  }

  private final Map<TopicPartition, Position> positions = new HashMap<>();
  private final boolean finite;

  /** Positions of an input that, if it is finite, takes on no more partitions. */
  Positions(boolean finite) {
    this.finite = finite;
  }

  Position get(TopicPartition partition) {
    return positions.getOrDefault(partition, Position.NEW);
  }

  void put(TopicPartition partition, Position position) {
    positions.put(partition, position);
  }

  /** A copy of them all. */
  Map<TopicPartition, Position> all() {
    return Map.copyOf(positions);
  }

  void read(PartitionProgress progress) {
    TopicPartition partition = progress.topicPartition();
    put(partition, get(partition).after(progress));
  }

  /** Whether a finite input has been read to its end, and every gap in it explained. */
  boolean hasReadAll() {
    return finite && positions.values().stream().allMatch(at -> at.isFinished() && !at.hasGap());
  }

  /** Explains the missing offsets, and returns those that the poll shows to be lost. */
  List<Loss> reconcile(EndOffsets poll) {
    List<Loss> losses = new ArrayList<>();
    poll.extents().forEach((partition, extent) -> reconcile(partition, extent, poll, losses));
    return losses;
  }

  /** Missing offsets were deleted if they lie before the partition's beginning. */
  private void reconcile(
      TopicPartition partition, Extent extent, EndOffsets poll, List<Loss> lost) {
    if (finite && !positions.containsKey(partition)) {
      return;
    }
    Position then = poll.positions().getOrDefault(partition, Position.NEW);
    Position now = get(partition);
    if (then.hasGap() && then.gapFrom() == now.gapFrom()) {
      if (then.gapFrom() < extent.beginning()) {
        lost.add(new Loss(partition, then.gapFrom(), Math.min(then.gapTo(), extent.beginning())));
      }
      now = now.withoutGap();
    }
    if (now.next() >= extent.emptyFrom() && now.next() < extent.end()) {
      if (now.next() != Position.UNKNOWN && now.next() < extent.beginning()) {
        lost.add(new Loss(partition, now.next(), extent.beginning()));
      }
      now = now.skippedTo(extent.end());
    }
    put(partition, now);
  }
}
