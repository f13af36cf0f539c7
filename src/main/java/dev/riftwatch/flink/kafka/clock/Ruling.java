package dev.riftwatch.flink.kafka.clock;

import dev.riftwatch.event.Parameter;
import dev.riftwatch.event.Windowing;
import java.time.Instant;

/**
 * What the clock has decided, for one shard.
 *
 * @param batch the number of the batch that it is about, or {@link #CLOSING}
 * @param end of the window that the batch is due in, or {@link #TOO_LATE}; for a closing, of the
 *     last window that the graph has closed
 */
public record Ruling(String graph, int shard, long batch, long end) {
  static final long CLOSING = -1;
  static final long TOO_LATE = Long.MAX_VALUE;

  /** What is wrong with an event whose pane has left its last window. */
  static String whyTooLate(long pane, Windowing windowing) {
    return "its last window, ending %s, had closed; see %s"
        .formatted(
            Instant.ofEpochMilli(pane + windowing.length() - windowing.slide()),
            Parameter.LATENESS);
  }
}
