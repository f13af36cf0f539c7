package dev.riftwatch.tracking;

import dev.riftwatch.community.Partition;
import dev.riftwatch.graph.Graph;
import dev.riftwatch.graph.GraphChange;
import dev.riftwatch.tracking.lifecycle.Decisions;
import dev.riftwatch.tracking.memory.SlideContacts;
import java.util.function.Supplier;

/** A way to carry the tracked partition from one window to the next. */
interface TrackingMethod {
  /**
   * Puts each of the window's nodes in a group.
   *
   * @param slide the contacts that the memory has just taken in
   * @param best the partition of highest modularity that was found for this window alone
   */
  Decisions update(
      Graph graph, GraphChange change, SlideContacts slide, Supplier<Partition> best, Stage stage);
}
