package dev.riftwatch.centrality.flow;

import dev.riftwatch.graph.Graph;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * What is left of a graph when its trees are folded into the nodes they hang from. There is only
 * one way through a tree, so its paths can be counted without a search.
 *
 * <p>See Baglioni et al., "Fast exact computation of betweenness centrality in social networks"
 * (2012).
 */
public final class TwoCore {
  public final Graph graph;

  /** How many nodes each node stands for: itself and all that were folded into it. */
  private final int[] masses;

  /** The neighbour that a node was folded into, or the node itself. */
  private final int[] parents;

  /** How many of a node's neighbours are in the core; zero if it is not. */
  private final int[] degrees;

  /** By node, its component's number from 1, by which the component's size is listed. */
  private final int[] components;

  private final IntArrayList componentSizes = IntArrayList.of(0);

  /** The pairs that lie in different branches of the tree folded into a node. */
  private final long[] branchPairs;

  /** By node: what turns the number of one of its arcs into a {@link #place}. */
  private final int[] shifts;

  private final IntArrayList nodes = new IntArrayList();
  private int presentNodes;
  private double searchSteps;

  public TwoCore(Graph graph) {
    this.graph = graph;
    masses = new int[graph.nodeCount()];
    parents = new int[graph.nodeCount()];
    degrees = new int[graph.nodeCount()];
    components = new int[graph.nodeCount()];
    branchPairs = new long[graph.nodeCount()];
    shifts = new int[graph.nodeCount()];
    for (int node = 0, place = 0; node < graph.nodeCount(); place += graph.degree(node++)) {
      shifts[node] = place - graph.firstArc(node);
      masses[node] = 1;
      parents[node] = node;
      degrees[node] = graph.degree(node);
    }
    for (int node = 0; node < graph.nodeCount(); node++) {
      for (int leaf = node; degrees[leaf] == 1; leaf = parents[leaf]) {
        fold(leaf);
      }
    }
    int[] queue = new int[graph.nodeCount()];
    int withEdges = graph.presentNodes().length;
    for (int node = 0; node < graph.nodeCount(); node++) {
      if (components[node] == 0 && graph.degree(node) > 0) {
        measureComponent(node, queue, withEdges);
      }
    }
  }

  private void fold(int leaf) {
    int arc = graph.firstArc(leaf);
    while (degrees[graph.target(arc)] == 0) {
      arc++;
    }
    int parent = graph.target(arc);
    parents[leaf] = parent;
    degrees[leaf] = 0;
    degrees[parent]--;
    branchPairs[parent] += (masses[parent] - 1L) * masses[leaf];
    masses[parent] += masses[leaf];
  }

  private void measureComponent(int start, int[] queue, int withEdges) {
    int size = 0;
    queue[size++] = start;
    components[start] = componentSizes.size();
    // Once every node is reached, which in a small world is early, no row has more to tell.
    for (int i = 0; i < size && presentNodes + size < withEdges; i++) {
      for (int arc = graph.firstArc(queue[i]), end = graph.endArc(queue[i]); arc < end; arc++) {
        if (components[graph.target(arc)] == 0) {
          components[graph.target(arc)] = components[start];
          queue[size++] = graph.target(arc);
        }
      }
    }
    int before = nodes.size();
    double arcs = 0;
    for (int i = 0; i < size; i++) {
      if (contains(queue[i])) {
        nodes.add(queue[i]);
        arcs += graph.degree(queue[i]);
      }
    }
    componentSizes.add(size);
    presentNodes += size;
    searchSteps += arcs * (nodes.size() - before);
  }

  public boolean contains(int node) {
    return degrees[node] > 0;
  }

  public boolean areConnected(int node, int other) {
    return components[node] == components[other];
  }

  public int component(int node) {
    return components[node];
  }

  public int componentSize(int node) {
    return componentSizes.getInt(components[node]);
  }

  /** The core's nodes, breadth first, so that those listed together lie close together. */
  public int[] nodes() {
    return nodes.toIntArray();
  }

  /** The core's nodes, each as many times as its mass. */
  public int[] nodesByMass() {
    IntArrayList repeated = new IntArrayList(presentNodes);
    for (int node : nodes) {
      for (int copy = 0; copy < masses[node]; copy++) {
        repeated.add(node);
      }
    }
    return repeated.toIntArray();
  }

  public int size() {
    return nodes.size();
  }

  /** How many of the graph's nodes have an edge. */
  public int presentNodes() {
    return presentNodes;
  }

  /** Numbers the graph's arcs without the gaps between its rows. */
  public int place(int node, int arc) {
    return shifts[node] + arc;
  }

  /** How many arcs a search from every node of the core would read in all. */
  public double searchSteps() {
    return searchSteps;
  }

  public int mass(int node) {
    return masses[node];
  }

  /** The pairs whose paths pass through a node, and have an end in the tree folded into it. */
  public double knownPairs(int node) {
    return (double)
        (branchPairs[node] + (masses[node] - 1L) * (componentSize(node) - masses[node]));
  }

  /** The pairs whose paths cross an edge, and no other edge of the core. */
  public double knownPairs(int node, int neighbour) {
    if (contains(node) && contains(neighbour)) {
      return (double) masses[node] * masses[neighbour];
    }
    int child = parents[node] == neighbour ? node : neighbour;
    return (double) masses[child] * (componentSize(child) - masses[child]);
  }
}
