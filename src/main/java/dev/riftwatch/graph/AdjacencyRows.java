package dev.riftwatch.graph;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.ints.IntArrays;

/**
 * The arrays behind a {@link Graph}. A row is rewritten where it lies while it fits its room, and
 * otherwise moves to the free end. When that runs out, all rows are laid out afresh in node order.
 */
final class AdjacencyRows {
  int[] firstArcs = {};
  int[] endArcs = {};
  double[] strengths = {};
  int[] targets = {};
  double[] weights = {};

  /** For each row, where its room ends. */
  private int[] limits = {};

  /** The first arc that is in no row's room. */
  private int free;

  private long arcs;
  private int batchArcs;

  /** Whether rows are being written for the first time. Many graphs never change after that. */
  private boolean isNew;

  /** Prepares for a batch that may bring the graph to this many nodes, and add this many arcs. */
  void expect(int nodes, int newArcs) {
    firstArcs = IntArrays.grow(firstArcs, nodes);
    endArcs = IntArrays.grow(endArcs, nodes);
    limits = IntArrays.grow(limits, nodes);
    strengths = DoubleArrays.grow(strengths, nodes);
    batchArcs = newArcs;
    isNew = arcs == 0;
    if (isNew) {
      repack(newArcs);
    }
  }

  /** Replaces a row with a range of these arrays. */
  void set(int node, int[] newTargets, double[] newWeights, int from, int length) {
    arcs += length - (endArcs[node] - firstArcs[node]);
    if (length > limits[node] - firstArcs[node]) {
      int room = isNew ? length : roomFor(length);
      endArcs[node] = firstArcs[node];
      if (room > targets.length - free) {
        repack(room + Math.max(arcs / 8, Math.min(arcs, batchArcs)));
      }
      claim(node, room);
    }
    System.arraycopy(newTargets, from, targets, firstArcs[node], length);
    System.arraycopy(newWeights, from, weights, firstArcs[node], length);
    endArcs[node] = firstArcs[node] + length;
    double strength = 0;
    for (int i = from; i < from + length; i++) {
      strength += newWeights[i];
    }
    strengths[node] = strength;
  }

  /** Gives back the room of a graph that has shrunk. */
  void trim() {
    if (targets.length > 4 * arcs) {
      repack(0);
    }
  }

  private void repack(long spare) {
    long needed = spare;
    for (int node = 0; node < limits.length; node++) {
      needed += roomFor(endArcs[node] - firstArcs[node]);
    }
    int[] oldTargets = targets;
    double[] oldWeights = weights;
    targets = new int[Math.toIntExact(needed)];
    weights = new double[targets.length];
    free = 0;
    for (int node = 0; node < limits.length; node++) {
      int from = firstArcs[node];
      int degree = endArcs[node] - from;
      System.arraycopy(oldTargets, from, targets, free, degree);
      System.arraycopy(oldWeights, from, weights, free, degree);
      endArcs[node] = free + degree;
      claim(node, roomFor(degree));
    }
  }

  private void claim(int node, int room) {
    firstArcs[node] = free;
    free += room;
    limits[node] = free;
  }

  /** A degree that is drawn afresh in each window varies by about its square root. */
  private static int roomFor(int degree) {
    return degree + (int) Math.sqrt(degree);
  }
}
