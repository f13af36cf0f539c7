package dev.riftwatch.tracking.lifecycle;

import dev.riftwatch.graph.Graph;
import dev.riftwatch.tracking.partition.Group;
import dev.riftwatch.tracking.partition.Groups;
import it.unimi.dsi.fastutil.ints.Int2IntAVLTreeMap;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Finds the members who spend a window with another group than their own. Groups follow the memory,
 * in which a long conversation counts once, but the published partition should fit its window too.
 *
 * <p>It trades the window's modularity against a price for each departure from the past, as in
 * Chakrabarti, Kumar and Tomkins, "Evolutionary clustering" (2006). While the fit is poor, the
 * price is waived.
 */
final class VisitSearch {
  /** Whether a node may be shown in a group. */
  @FunctionalInterface
  interface Permission {
    boolean allows(int node, Group host);
  }

  /** Its gain is in modularity, times the graph's weight. */
  private record Departure(int node, int slot, double gain) {}

  /** A visit must gain this share of the visitor's weight, and of the average member's. */
  private static final double PRICE = 0.1;

  /** The fit is poor under this share of the window's best modularity. */
  private static final double GOOD_FIT = 0.95;

  private static final int PASSES = 3;

  private final Graph graph;
  private final Groups groups;

  private final double resolution;
  private final double meanStrength;
  private final int[] slots;
  private final double[] insideWeights;
  private final double[] volumes;
  private final Int2IntMap hosts = new Int2IntAVLTreeMap();

  /** By slot, one node's weight. All zero between calls. */
  private final double[] weights;

  /** The gain that a good fit still needs. */
  private double shortfall;

  /** For a window that shows everyone in their own group. */
  VisitSearch(WindowPartition window, Groups groups, double resolution, double bestModularity) {
    graph = window.graph();
    this.groups = groups;
    this.resolution = resolution;

    slots = window.slots().clone();
    insideWeights = window.insideWeights().clone();
    volumes = window.volumes().clone();
    weights = new double[volumes.length];
    meanStrength = 2 * graph.totalWeight() / groups.all().stream().mapToInt(window::size).sum();
    shortfall = (GOOD_FIT * bestModularity - window.modularity(resolution)) * graph.totalWeight();
  }

  boolean fitsPoorly() {
    return shortfall > 0;
  }

  /** By visitor, the slot of its host. */
  Int2IntMap hosts(Permission permission) {
    IntStream nodes = IntStream.range(0, graph.nodeCount());
    for (int pass = 0; pass < PASSES; pass++) {
      nodes = pass(nodes, permission).stream();
    }
    return hosts;
  }

  /**
   * Makes the visits of those nodes that have most of their weight outside their group, the best
   * first, and returns the visitors' partners.
   */
  private BitSet pass(IntStream nodes, Permission permission) {
    BitSet partners = new BitSet();
    List<Departure> wanted =
        nodes
            .filter(
                node ->
                    graph.degree(node) > 0
                        && graph.strength(node) - 2 * insideWeights[node] > price(node))
            .mapToObj(node -> best(node, permission))
            .flatMap(Optional::stream)
            .sorted(Comparator.comparingDouble(Departure::gain).reversed())
            .toList();
    // Each is weighed again: of two who talk only to each other, one need move.
    wanted.forEach(visit -> best(visit.node, permission).ifPresent(still -> make(still, partners)));
    return partners;
  }

  private void make(Departure visit, BitSet partners) {
    int node = visit.node;
    insideWeights[node] = 0;
    for (int arc = graph.firstArc(node); arc < graph.endArc(node); arc++) {
      int partner = graph.target(arc);
      if (slots[partner] == slots[node]) {
        insideWeights[partner] -= graph.weight(arc);
      } else if (slots[partner] == visit.slot) {
        insideWeights[partner] += graph.weight(arc);
        insideWeights[node] += graph.weight(arc);
      }
      partners.set(partner);
    }
    volumes[slots[node]] -= graph.strength(node);
    volumes[visit.slot] += graph.strength(node);
    slots[node] = visit.slot;
    hosts.put(node, visit.slot);
    shortfall -= visit.gain;
  }

  private double price(int node) {
    return fitsPoorly() ? 0 : PRICE * Math.max(graph.strength(node), meanStrength);
  }

  private Optional<Departure> best(int node, Permission permission) {
    for (int arc = graph.firstArc(node); arc < graph.endArc(node); arc++) {
      weights[slots[graph.target(arc)]] += graph.weight(arc);
    }
    int own = slots[node];
    double ownWeight = insideWeights[node];
    double strength = graph.strength(node);
    double byChance = resolution * strength / (2 * graph.totalWeight());
    Departure best = new Departure(node, own, price(node));
    for (int arc = graph.firstArc(node); arc < graph.endArc(node); arc++) {
      int slot = slots[graph.target(arc)];
      double gain =
          weights[slot] - ownWeight - byChance * (volumes[slot] - volumes[own] + strength);
      if (slot != own && gain > best.gain && permission.allows(node, groups.at(slot))) {
        best = new Departure(node, slot, gain);
      }
      weights[slot] = 0;
    }
    return best.slot == own ? Optional.empty() : Optional.of(best);
  }
}
