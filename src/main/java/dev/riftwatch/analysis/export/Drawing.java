package dev.riftwatch.analysis.export;

import dev.riftwatch.analysis.Analysis;
import dev.riftwatch.analysis.Communities;
import dev.riftwatch.centrality.NeighbourhoodOverlap;
import dev.riftwatch.event.Bridges.Bridge;
import dev.riftwatch.graph.Graph;
import dev.riftwatch.graph.NodeNames;
import dev.riftwatch.graph.Workers;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * As much of a graph as a browser can lay out and a person can read.
 *
 * @param ofCommunities whether a dot is a whole community, and not a node
 */
record Drawing(boolean ofCommunities, List<Dot> dots, List<DrawnEdge> lines) {
  /**
   * A node or a community.
   *
   * @param size a node's degree, or a community's number of members
   * @param communities all that it is in
   */
  record Dot(String name, int home, int size, IntList communities) {}

  /**
   * Joins two dots, by index.
   *
   * @param betweenness of the listed bridge that it stands for; 0 if there is none
   */
  record DrawnEdge(int source, int target, double betweenness) {}

  static final int MAX_COMMUNITIES = 200;

  private static final int MAX_NODES = 5_000;
  private static final int MAX_LINES = 15_000;
  private static final int LINES_PER_COMMUNITY = 3;

  static Drawing of(Analysis analysis, List<Profile> profiles) {
    return analysis.subject().graph().nodeCount() <= MAX_NODES
        ? ofNodes(analysis)
        : ofCommunities(analysis, profiles);
  }

  /** Every node. If there are too many edges, each node keeps its bridges and strongest ties. */
  private static Drawing ofNodes(Analysis analysis) {
    Graph graph = analysis.subject().graph();
    NodeNames names = analysis.subject().names();
    Communities communities = analysis.communities();
    List<IntList> byNode = communities.byNode();
    List<Dot> dots =
        IntStream.range(0, graph.nodeCount())
            .mapToObj(
                n -> new Dot(names.name(n), communities.homeOf(n), graph.degree(n), byNode.get(n)))
            .toList();
    double[] bridges = new double[graph.arcCapacity()];
    for (Bridge bridge : analysis.bridges().edges()) {
      bridges[graph.arc(names.find(bridge.source()), names.find(bridge.target()))] =
          bridge.betweenness();
    }
    boolean[] kept = keptArcs(graph, communities);
    List<DrawnEdge> lines = new ArrayList<>();
    graph.forEachEdge(
        (low, high, arc) -> {
          if (kept[arc] || kept[graph.arc(high, low)] || bridges[arc] > 0) {
            lines.add(new DrawnEdge(low, high, bridges[arc]));
          }
        });
    return new Drawing(false, dots, lines);
  }

  /** Strong ties alone would leave a community in crumbs, so each node also keeps its hub. */
  private static boolean[] keptArcs(Graph graph, Communities communities) {
    double[] overlaps = NeighbourhoodOverlap.byArc(graph, Workers.SERIAL);
    int quota = graph.edgeCount() <= MAX_LINES ? MAX_LINES : MAX_LINES / graph.nodeCount() - 1;
    boolean[] kept = new boolean[graph.arcCapacity()];
    for (int node = 0; node < graph.nodeCount(); node++) {
      int[] arcs = IntStream.range(graph.firstArc(node), graph.endArc(node)).toArray();
      IntArrays.mergeSort(arcs, (a, b) -> Double.compare(overlaps[b], overlaps[a]));
      IntStream.of(arcs).limit(quota).forEach(arc -> kept[arc] = true);
      int home = communities.homeOf(node);
      IntStream.of(arcs)
          .filter(arc -> communities.homeOf(graph.target(arc)) == home)
          .reduce((a, b) -> graph.degree(graph.target(b)) > graph.degree(graph.target(a)) ? b : a)
          .ifPresent(arc -> kept[arc] = true);
    }
    return kept;
  }

  /** The largest communities, each with its busiest links and its bridges. */
  private static Drawing ofCommunities(Analysis analysis, List<Profile> profiles) {
    int count = profiles.size();
    int[][] edges = edgesBetween(analysis, count);
    Map<Set<Long>, Double> bridges = new HashMap<>();
    for (Bridge bridge : analysis.bridges().edges()) {
      bridges.putIfAbsent(
          Set.of(bridge.sourceCommunity(), bridge.targetCommunity()), bridge.betweenness());
    }
    List<List<Integer>> busiest = IntStream.range(0, count).mapToObj(c -> top(edges[c])).toList();
    List<DrawnEdge> lines = new ArrayList<>();
    for (int one = 0; one < count; one++) {
      for (int other = one + 1; other < count; other++) {
        double bridge = bridges.getOrDefault(Set.of((long) one, (long) other), 0.0);
        if (bridge > 0 || busiest.get(one).contains(other) || busiest.get(other).contains(one)) {
          lines.add(new DrawnEdge(one, other, bridge));
        }
      }
    }
    List<Dot> dots =
        profiles.stream()
            .map(p -> new Dot(p.topMembers().get(0), p.community(), p.size(), IntList.of()))
            .toList();
    return new Drawing(true, dots, lines);
  }

  private static int[][] edgesBetween(Analysis analysis, int count) {
    int[][] edges = new int[count][count];
    Communities communities = analysis.communities();
    analysis
        .subject()
        .graph()
        .forEachEdge(
            (low, high, arc) -> {
              int one = communities.homeOf(low);
              int other = communities.homeOf(high);
              if (one != other && Math.min(one, other) >= 0 && Math.max(one, other) < count) {
                edges[one][other]++;
                edges[other][one]++;
              }
            });
    return edges;
  }

  private static List<Integer> top(int[] edges) {
    return IntStream.range(0, edges.length)
        .filter(other -> edges[other] > 0)
        .boxed()
        .sorted(Comparator.comparingInt(other -> -edges[other]))
        .limit(LINES_PER_COMMUNITY)
        .toList();
  }
}
