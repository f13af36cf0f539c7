package dev.riftwatch.monitor;

import dev.riftwatch.tracking.lifecycle.Publication;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Says what to change when most members are in no community. */
final class Advice {
  /**
   * With fewer contacts a member than this in the memory, lasting groups cannot be told from luck.
   */
  private static final double SPARSE = 8;

  private Advice() {}

  /**
   * Null if there is nothing to say.
   *
   * @param contacts how many the memory has for each member in it
   */
  static @Nullable String on(Publication.Counts counts, double contacts, int minSize) {
    // A graph this small may be all there is, and a longer window would add nothing.
    if (2L * counts.members() >= counts.nodes()
        || contacts >= SPARSE
        || counts.nodes() < 4L * minSize) {
      return null;
    }
    return String.format(
        Locale.ROOT,
        "%d%% of members are in no lasting community, and the last few windows hold only %.1f contacts"
            + " for each member. Lengthen the window.",
        100 - 100L * counts.members() / counts.nodes(),
        contacts);
  }
}
