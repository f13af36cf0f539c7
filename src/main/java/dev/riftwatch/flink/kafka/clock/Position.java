package dev.riftwatch.flink.kafka.clock;

import dev.riftwatch.flink.kafka.source.ReadReport.PartitionProgress;

/**
 * How far one partition has been read. Its times are those of {@link PartitionProgress}.
 *
 * @param next the offset after the last one read
 * @param stop where reading stops, or {@link Long#MAX_VALUE}
 * @param gapFrom with {@code gapTo}, the widest jump in offsets that has yet to be explained
 */
record Position(long next, long stop, long time, long timeAtRest, long gapFrom, long gapTo) {
  /** The {@code next} of a partition that was not in the plan and has not been read from. */
  static final long UNKNOWN = -1;

  static final Position NEW = startingAt(UNKNOWN, Long.MAX_VALUE);

  static Position startingAt(long next, long stop) {
    return new Position(next, stop, PartitionProgress.NO_TIME, PartitionProgress.NO_TIME, 0, 0);
  }

  Position after(PartitionProgress read) {
    long reached = Math.max(time, read.time());
    // A reader that has just started knows nothing of the records before.
    long atRest = read.timeAtRest() == PartitionProgress.NO_TIME ? timeAtRest : read.timeAtRest();
    return new Position(read.nextOffset(), stop, reached, Math.max(reached, atRest), gapFrom, gapTo)
        .withGapIfWider(next == UNKNOWN ? read.firstOffset() : next, read.firstOffset())
        .withGapIfWider(read.gapFrom(), read.gapTo());
  }

  Position atRest() {
    return new Position(next, stop, timeAtRest, timeAtRest, gapFrom, gapTo);
  }

  Position skippedTo(long offset) {
    return new Position(offset, stop, time, timeAtRest, gapFrom, gapTo);
  }

  Position withoutGap() {
    return new Position(next, stop, time, timeAtRest, 0, 0);
  }

  boolean hasGap() {
    return gapFrom < gapTo;
  }

  boolean isFinished() {
    return next >= stop;
  }

  private Position withGapIfWider(long from, long to) {
    return to - from > gapTo - gapFrom
        ? new Position(next, stop, time, timeAtRest, from, to)
        : this;
  }
}
