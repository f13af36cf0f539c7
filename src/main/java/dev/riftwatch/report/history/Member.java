package dev.riftwatch.report.history;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node and where it has been.
 *
 * @param community where it is now; null if it is not in the latest window
 * @param moves oldest first
 */
public record Member(String node, @Nullable Long community, List<Move> moves) {
  /** A change of community; null for leaving the graph. */
  public record Move(Instant windowEnd, @Nullable Long community) {}
}
