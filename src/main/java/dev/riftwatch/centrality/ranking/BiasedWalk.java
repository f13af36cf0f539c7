package dev.riftwatch.centrality.ranking;

import dev.riftwatch.graph.Graph;
import dev.riftwatch.graph.Workers;
import java.util.Arrays;

/**
 * A guess at where shortest paths run, for the price of a few passes over the graph. In a small
 * world they climb toward hubs from both ends. So does a random walk that starts anywhere and picks
 * each neighbour in proportion to its degree, and its third step is about where they meet.
 *
 * <p>See Gómez-Gardeñes and Latora, "Entropy rate of diffusion processes on complex networks"
 * (2008), for the walk.
 */
public final class BiasedWalk {
  private static final int STEPS = 3;

  private final Graph graph;
  private final float[] degrees;

  /** By node: how many walkers it sends to a neighbour in the last step, over that one's degree. */
  private final float[] rates;

  private final float[] arrivals;

  /** Starts one walker from each node. */
  public BiasedWalk(Graph graph, Workers workers) {
    this.graph = graph;
    degrees = new float[graph.nodeCount()];
    rates = new float[graph.nodeCount()];
    arrivals = new float[graph.nodeCount()];
    float[] choices = new float[graph.nodeCount()];
    workers.forEachOfMany(graph.nodeCount(), node -> degrees[node] = graph.degree(node));
    workers.forEachOfMany(graph.nodeCount(), node -> choices[node] = sumAround(node, degrees));
    Arrays.fill(arrivals, 1);
    for (int step = 0; step < STEPS; step++) {
      workers.forEachOfMany(
          graph.nodeCount(), node -> rates[node] = arrivals[node] / Math.max(1, choices[node]));
      workers.forEachOfMany(
          graph.nodeCount(), node -> arrivals[node] = degrees[node] * sumAround(node, rates));
    }
  }

  /** How many walkers cross an edge in the last step, either way. */
  double across(int node, int neighbour) {
    return rates[node] * degrees[neighbour] + rates[neighbour] * degrees[node];
  }

  /** How many walkers come to a node in the last step. */
  double into(int node) {
    return arrivals[node];
  }

  private float sumAround(int node, float[] values) {
    float sum = 0;
    for (int arc = graph.firstArc(node), end = graph.endArc(node); arc < end; arc++) {
      sum += values[graph.target(arc)];
    }
    return sum;
  }
}
