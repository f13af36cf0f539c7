package dev.riftwatch.centrality;

/** The credit that searches have given to each arc, by its place in the core, and to each node. */
final class Flows {
  final Sums arcs;
  final Sums nodes;

  private Flows(Sums arcs, Sums nodes) {
    this.arcs = arcs;
    this.nodes = nodes;
  }

  /** For searches from this many sources, each to all other nodes. */
  static Flows ofSources(Core core, int sources) {
    return of(core, (double) sources * core.presentNodes(), false);
  }

  /** For a sample of up to this many pairs. Squares are kept too, to tell how noisy it is. */
  static Flows ofPairs(Core core, int pairs) {
    return of(core, pairs, true);
  }

  private static Flows of(Core core, double most, boolean withSquares) {
    return new Flows(
        new Sums(2 * core.graph.edgeCount(), most, withSquares),
        new Sums(core.graph.nodeCount(), most, withSquares));
  }

  Flows emptyCopy() {
    return new Flows(arcs.emptyCopy(), nodes.emptyCopy());
  }

  long bytes() {
    return arcs.bytes() + nodes.bytes();
  }

  /** Moves a copy's sums here, and leaves it empty. */
  void takeFrom(Flows copy) {
    arcs.takeFrom(copy.arcs);
    nodes.takeFrom(copy.nodes);
  }
}
