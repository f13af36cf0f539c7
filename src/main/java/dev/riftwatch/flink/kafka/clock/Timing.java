package dev.riftwatch.flink.kafka.clock;

import dev.riftwatch.event.Windowing;
import dev.riftwatch.flink.kafka.source.ReadReport;

/** The durations that event time goes by, in milliseconds. */
record Timing(Windowing windowing, long lateness, long idle) {
  private static final long MINUTE = 60_000;

  /** The end of the last window that is closed at an event time. */
  long closedEndAt(long time) {
    return windowing.endAtOrBefore(time - lateness);
  }

  /** Whether events at a time are too far behind their graph for it to wait for them. */
  boolean isFarBehind(long time, long graphTime) {
    long window = windowing.slides() * windowing.slide();
    return graphTime != ReadReport.PartitionProgress.NO_TIME
        && time < graphTime - Math.max(window + lateness, Silence.PATIENCE_MILLIS);
  }

  /** Whether a window is so near a time that a quiet feed's time may run on to it. */
  boolean isWithinReach(long end, long time) {
    return time != ReadReport.PartitionProgress.NO_TIME
        && end <= windowing.endAfter(time + Math.max(MINUTE, windowing.slide()));
  }
}
