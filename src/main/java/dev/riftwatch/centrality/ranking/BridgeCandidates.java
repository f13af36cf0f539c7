package dev.riftwatch.centrality.ranking;

import dev.riftwatch.centrality.NeighbourhoodOverlap;
import dev.riftwatch.centrality.flow.Flows;
import dev.riftwatch.centrality.flow.TwoCore;
import dev.riftwatch.event.Bridges.Bridge;
import dev.riftwatch.graph.Graph;
import dev.riftwatch.graph.NodeNames;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** The edges that join two communities. */
public final class BridgeCandidates implements Candidates {
  private final TwoCore core;
  private final Graph graph;
  private final NodeNames names;
  private final long[] communities;

  // Two entries for each edge: an end, and the place of the arc that leaves it.
  private final IntArrayList ends = new IntArrayList();
  private final IntArrayList places = new IntArrayList();

  private final float[] borderLoads;

  public BridgeCandidates(TwoCore core, NodeNames names, long[] communities) {
    this.core = core;
    this.graph = core.graph;
    this.names = names;
    this.communities = communities;
    // Rows are sorted, so a node's lower neighbours come to it in the order of its own arcs.
    int[] arrivals = new int[graph.nodeCount()];
    for (int node = 0; node < graph.nodeCount(); node++) {
      for (int arc = graph.firstArc(node) + arrivals[node]; arc < graph.endArc(node); arc++) {
        int target = graph.target(arc);
        int back = arrivals[target]++;
        if (communities[node] != communities[target]) {
          addEnd(node, arc);
          addEnd(target, graph.firstArc(target) + back);
        }
      }
    }
    borderLoads = BorderLoads.byNode(core, communities, ends);
  }

  private void addEnd(int node, int arc) {
    ends.add(node);
    places.add(core.place(node, arc));
  }

  @Override
  public int count() {
    return ends.size() / 2;
  }

  @Override
  public double known(int edge) {
    return core.knownPairs(ends.getInt(2 * edge), ends.getInt(2 * edge + 1));
  }

  /** On small worlds of several kinds, flow grows about as the walkers to the power of 3/4. */
  @Override
  public double size(int edge, BiasedWalk walk) {
    int low = ends.getInt(2 * edge);
    int high = ends.getInt(2 * edge + 1);
    double root = core.contains(low) && core.contains(high) ? Math.sqrt(walk.across(low, high)) : 0;
    return root * Math.sqrt(root);
  }

  @Override
  public double floor(int edge) {
    return Math.max(borderLoads[ends.getInt(2 * edge)], borderLoads[ends.getInt(2 * edge + 1)]);
  }

  @Override
  public double flow(int edge, Flows flows) {
    return flows.ofEdge(places.getInt(2 * edge), places.getInt(2 * edge + 1));
  }

  @Override
  public double flowSquares(int edge, Flows flows) {
    return flows.squaresOfEdge(places.getInt(2 * edge), places.getInt(2 * edge + 1));
  }

  @Override
  public int compareNames(int edge, int other) {
    int order = names.compare(source(edge), source(other));
    return order != 0 ? order : names.compare(target(edge), target(other));
  }

  public Bridge describe(int edge, double betweenness) {
    int source = source(edge);
    int target = target(edge);
    return new Bridge(
        names.name(source),
        names.name(target),
        communities[source],
        communities[target],
        graph.weight(graph.arc(source, target)),
        betweenness,
        NeighbourhoodOverlap.of(graph, source, target));
  }

  /** The end whose name comes first. */
  private int source(int edge) {
    int low = ends.getInt(2 * edge);
    int high = ends.getInt(2 * edge + 1);
    return names.compare(low, high) < 0 ? low : high;
  }

  private int target(int edge) {
    return ends.getInt(2 * edge) + ends.getInt(2 * edge + 1) - source(edge);
  }
}
