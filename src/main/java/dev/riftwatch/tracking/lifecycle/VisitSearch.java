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
  private record Visit(int node, int slot, double gain) {}

  /** A visit must gain this share of the visitor's weight, and of the average member's. */
  private static final double PRICE = 0.1;

  /** The fit is poor under this share of the window's best modularity. */
  private static final double GOOD_FIT = 0.92;

  private static final int PASSES = 3;

  private final Graph graph;
  private final Groups groups;
  private final Permission permission;
  private final double resolution;
  private final double meanStrength;
  private final int[] slots;
  private final double[] volumes;
  private final Int2IntMap hosts = new Int2IntAVLTreeMap();

  /** By slot, one node's weight. All zero between calls. */
  private final double[] weights;

  /** The gain that a good fit still needs. */
  private double shortfall;

  /** For a window that shows everyone in their own group. */
  VisitSearch(
      WindowPartition window,
      Groups groups,
      double resolution,
      double bestModularity,
      Permission permission) {
    graph = window.graph();
    this.groups = groups;
    this.resolution = resolution;
    this.permission = permission;
    slots = window.slots().clone();
    volumes = window.volumes().clone();
    weights = new double[volumes.length];
    meanStrength = 2 * graph.totalWeight() / groups.all().stream().mapToInt(window::size).sum();
    shortfall = (GOOD_FIT * bestModularity - window.modularity(resolution)) * graph.totalWeight();
  }

  /** By visitor, the slot of its host, given each node's weight within its own group. */
  Int2IntMap hosts(double[] insideWeights) {
    IntStream nodes =
        IntStream.range(0, graph.nodeCount())
            .filter(node -> graph.degree(node) > 0)
            .filter(node -> graph.strength(node) > 2 * insideWeights[node]);
    for (int pass = 0; pass < PASSES; pass++) {
      nodes = pass(nodes).stream();
    }
    return hosts;
  }

  /** Makes some nodes' visits, the best first, and returns the visitors' partners. */
  private BitSet pass(IntStream nodes) {
    BitSet partners = new BitSet();
    List<Visit> wanted =
        nodes
            .mapToObj(this::best)
            .flatMap(Optional::stream)
            .sorted(Comparator.comparingDouble(Visit::gain).reversed())
            .toList();
    // Each is weighed again: of two who talk only to each other, one need move.
    wanted.forEach(visit -> best(visit.node).ifPresent(still -> make(still, partners)));
    return partners;
  }

  private void make(Visit visit, BitSet partners) {
    volumes[slots[visit.node]] -= graph.strength(visit.node);
    volumes[visit.slot] += graph.strength(visit.node);
    slots[visit.node] = visit.slot;
    hosts.put(visit.node, visit.slot);
    shortfall -= visit.gain;
    for (int arc = graph.firstArc(visit.node); arc < graph.endArc(visit.node); arc++) {
      partners.set(graph.target(arc));
    }
  }

  private Optional<Visit> best(int node) {
    for (int arc = graph.firstArc(node); arc < graph.endArc(node); arc++) {
      weights[slots[graph.target(arc)]] += graph.weight(arc);
    }
    int own = slots[node];
    double ownWeight = weights[own];
    double strength = graph.strength(node);
    double byChance = resolution * strength / (2 * graph.totalWeight());
    Visit best = new Visit(node, own, shortfall > 0 ? 0 : PRICE * Math.max(strength, meanStrength));
    for (int arc = graph.firstArc(node); arc < graph.endArc(node); arc++) {
      int slot = slots[graph.target(arc)];
      double gain =
          weights[slot] - ownWeight - byChance * (volumes[slot] - volumes[own] + strength);
      if (slot != own && gain > best.gain && permission.allows(node, groups.at(slot))) {
        best = new Visit(node, slot, gain);
      }
      weights[slot] = 0;
    }
    return best.slot == own ? Optional.empty() : Optional.of(best);
  }
}
