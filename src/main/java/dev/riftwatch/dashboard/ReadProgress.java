package dev.riftwatch.dashboard;

import dev.riftwatch.kafka.Follower;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How far the output topics have been read.
 *
 * @param follower null until the broker has first answered
 * @param isLoaded whether they have once been read to their end
 * @param failure why reading has stopped for good, if it has
 * @param lastResult when the latest window of any graph was published
 */
record ReadProgress(
    Follower.@Nullable ReadStatus follower,
    boolean isLoaded,
    @Nullable String failure,
    @Nullable Instant lastResult,
    @Nullable Rejection lastRejection) {
  /** When and why the monitor rejected some input. */
  record Rejection(Instant time, String reason) {}
}
