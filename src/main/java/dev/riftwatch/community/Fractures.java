package dev.riftwatch.community;

import dev.riftwatch.graph.GraphChange;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.List;

/**
 * Narrows down which communities a small change may have broken, without reading the others.
 *
 * <p>A community that was connected still is, if those who stayed in it have a way round each edge
 * and each member that it lost, and everyone who joined is next to someone who stayed.
 */
final class Fractures {
  private final Network network;
  private final Partition before;
  private final Partition after;
  private final Detours detours;
  private final BitSet moved = new BitSet();
  private final BitSet suspects = new BitSet();

  /** By community, the last member that was seen to have lost a neighbour from it. */
  private final Int2IntMap lastBereft = new Int2IntOpenHashMap();

  private Fractures(Network network, Partition before, Partition after) {
    this.network = network;
    this.before = before;
    this.after = after;
    detours = new Detours(network, after);
  }

  /**
   * The communities of {@code after} that may not be connected, given that those before were.
   *
   * @param movers the nodes that changed community, in addition to those that arrived or departed
   */
  static BitSet suspects(
      Network network, Partition before, Partition after, GraphChange change, IntList movers) {
    Fractures fractures = new Fractures(network, before, after);
    for (IntList nodes : List.of(movers, change.arrived(), change.departed())) {
      nodes.forEach(fractures.moved::set);
    }
    for (int edge = 0; edge < change.edgeCount(); edge++) {
      if (change.weightAfter(edge) == 0) {
        fractures.lose(change.lowEnd(edge), change.highEnd(edge));
      }
    }
    movers.forEach(fractures::follow);
    change.arrived().forEach(fractures::follow);
    return fractures.suspects;
  }

  /** Takes in that an edge no longer holds a community together. */
  private void lose(int node, int other) {
    if (before.communityOf(node) != before.communityOf(other)) {
      return;
    }
    if (!moved.get(node) && !moved.get(other)) {
      requireWay(node, other);
    } else if (!moved.get(node) || !moved.get(other)) {
      // Those who left may have formed a chain between any two of their neighbours.
      int bereft = moved.get(node) ? other : node;
      requireWay(bereft, lastBereft.getOrDefault(after.communityOf(bereft), bereft));
      lastBereft.put(after.communityOf(bereft), bereft);
    }
  }

  private void follow(int mover) {
    boolean welcomed = false;
    for (int arc = network.firstArcs[mover]; arc < network.endArcs[mover]; arc++) {
      int target = network.targets[arc];
      lose(mover, target);
      welcomed |= !moved.get(target) && after.communityOf(target) == after.communityOf(mover);
    }
    if (!welcomed) {
      suspects.set(after.communityOf(mover));
    }
  }

  private void requireWay(int node, int other) {
    int community = after.communityOf(node);
    if (!suspects.get(community) && !detours.isShortWay(node, other)) {
      suspects.set(community);
    }
  }
}
