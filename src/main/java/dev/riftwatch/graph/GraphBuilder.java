package dev.riftwatch.graph;

/**
 * Builds a graph from numbered edges, in linear time. Repeats of an edge add up, in the order
 * given. For named nodes and exact sums there is {@link LiveGraph}. Not thread-safe.
 */
public final class GraphBuilder {
  private final EdgeList edges = new EdgeList();

  /** Adds an edge of weight 1. */
  public GraphBuilder add(int source, int target) {
    return add(source, target, 1);
  }

  /** Adds an edge of positive, finite weight between two different nodes. */
  public GraphBuilder add(int source, int target, double weight) {
    if (source < 0 || target < 0 || source == target) {
      throw new IllegalArgumentException("not an edge between two nodes: " + source + "-" + target);
    }
    if (!(weight > 0 && Double.isFinite(weight))) {
      throw new IllegalArgumentException("a weight must be positive and finite, not " + weight);
    }
    edges.add(source, target, weight);
    return this;
  }

  /** The graph of the edges so far. Numbers that no edge names are vacant. */
  public Graph build() {
    return edges.toGraph(EdgeList.Summation.IN_ORDER);
  }
}
