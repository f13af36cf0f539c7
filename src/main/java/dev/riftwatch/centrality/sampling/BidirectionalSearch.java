package dev.riftwatch.centrality.sampling;

import dev.riftwatch.centrality.flow.Flows;
import dev.riftwatch.centrality.flow.TwoCore;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * Finds all shortest paths between two nodes by a breadth-first search from each, always on the
 * side that is cheaper to grow, until they touch. In a small world that reads a sliver of the
 * graph. Each thread needs its own.
 *
 * <p>See Borassi and Natale, "KADABRA is an adaptive algorithm for betweenness via random
 * approximation" (2016).
 */
final class BidirectionalSearch {
  private final TwoCore core;
  private final ShortestPathDag near;
  private final ShortestPathDag far;
  private final IntArrayList contacts = new IntArrayList();

  BidirectionalSearch(TwoCore core, Flows flows) {
    this.core = core;
    int[] marks = ShortestPathDag.blankMarks(core);
    near = new ShortestPathDag(core, flows, marks, 1);
    far = new ShortestPathDag(core, flows, marks, -1);
  }

  /**
   * Shares one unit of flow among the paths between two nodes of the core. Neighbours get none:
   * {@link TwoCore#knownPairs(int, int)} has counted them.
   *
   * @return how many arcs it read
   */
  long run(int source, int target) {
    if (source == target
        || !core.areConnected(source, target)
        || core.graph.arc(source, target) >= 0) {
      return 0;
    }
    near.startAt(source);
    far.startAt(target);
    long arcs = 0;
    ShortestPathDag grown = near;
    while (contacts.isEmpty()) {
      grown = near.frontierArcs() <= far.frontierArcs() ? near : far;
      arcs += grown.frontierArcs();
      grown.grow(grown == near ? far : near, contacts);
    }
    shareAmongContacts(grown, grown == near ? far : near);
    near.finish();
    far.finish();
    contacts.clear();
    return arcs;
  }

  private void shareAmongContacts(ShortestPathDag grown, ShortestPathDag other) {
    int[] all = contacts.elements();
    double paths = 0;
    for (int i = 0; i < contacts.size(); i += 3) {
      paths += grown.paths(all[i]) * other.paths(all[i + 2]);
    }
    for (int i = 0; i < contacts.size(); i += 3) {
      double share = grown.paths(all[i]) * other.paths(all[i + 2]) / paths;
      grown.carry(all[i], all[i + 1], share);
      other.carry(all[i + 2], share);
    }
  }
}
