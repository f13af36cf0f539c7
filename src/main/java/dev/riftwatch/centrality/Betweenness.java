package dev.riftwatch.centrality;

import dev.riftwatch.graph.Graph;
import dev.riftwatch.graph.Workers;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Random;

/**
 * How many shortest paths run through each edge and node. Paths count hops and ignore weights. Each
 * unordered pair of nodes counts once, shared equally among its shortest paths.
 *
 * <p>Scores are rounded to ten or eleven digits, so that those equal in theory are equal in fact.
 * They do not depend on the number of threads, and are valid as long as their graph is.
 *
 * <p>See Brandes, "A faster algorithm for betweenness centrality" (2001).
 */
public final class Betweenness {
  private static final double[] POWERS_OF_TEN = {
    1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13
  };

  final Core core;
  final Flows flows;
  final double scale;
  private final boolean exact;

  /** Scores from flows that, times {@code scale}, stand for all pairs. */
  Betweenness(Core core, Flows flows, double scale, boolean exact) {
    this.core = core;
    this.flows = flows;
    this.scale = scale;
    this.exact = exact;
  }

  /** Exact scores, in time proportional to nodes times edges. */
  public static Betweenness exact(Graph graph, Workers workers) {
    return exact(new Core(graph), workers);
  }

  static Betweenness exact(Core core, Workers workers) {
    Flows flows = Flows.ofSources(core, core.presentNodes());
    new Searches(core, flows, workers).run(core.nodes(), core::mass);
    return new Betweenness(core, flows, 1, true);
  }

  /** Unbiased estimates from this many random sources, or exact scores if they need no more. */
  public static Betweenness estimate(Graph graph, int sources, long seed, Workers workers) {
    if (sources < 1) {
      throw new IllegalArgumentException("an estimate needs at least one source");
    }
    Core core = new Core(graph);
    if (sources >= core.size()) {
      return exact(core, workers);
    }
    int[] all = IntArrays.shuffle(core.nodesByMass(), new Random(seed));
    Flows flows = Flows.ofSources(core, sources);
    new Searches(core, flows, workers).run(Arrays.copyOf(all, sources), source -> 1);
    return new Betweenness(core, flows, (double) all.length / sources, false);
  }

  public boolean isExact() {
    return exact;
  }

  /** The score of a node, from the paths that pass through it and do not end there. */
  public double ofNode(int node) {
    return rounded(core.knownPairs(node) + scale * flows.nodes.sum(node));
  }

  /** The score of the edge between two neighbours. */
  public double ofEdge(int source, int target) {
    int arc = core.graph.arc(source, target);
    if (arc < 0) {
      throw new IllegalArgumentException("no edge joins " + source + " and " + target);
    }
    int back = core.graph.arc(target, source);
    double flow =
        flows.arcs.sum(core.place(source, arc)) + flows.arcs.sum(core.place(target, back));
    return rounded(core.knownPairs(source, target) + scale * flow);
  }

  static double rounded(double score) {
    int wholeDigits = (int) (Math.getExponent(score) * 0.30103) + 1;
    double unit = POWERS_OF_TEN[Math.max(0, Math.min(POWERS_OF_TEN.length - 1, 10 - wholeDigits))];
    return Math.rint(score * unit) / unit;
  }
}
