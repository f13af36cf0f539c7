package dev.riftwatch.community.louvain;

import it.unimi.dsi.fastutil.HashCommon;

/**
 * Sums of weights by label, listed in order of first appearance. This is the inner loop of every
 * phase. It is a hash table sized to the row at hand, so it stays in the nearest cache however many
 * labels there are, and so sparse that its one branch is nearly never taken.
 */
final class WeightsByLabel {
  private static final int SLOTS_PER_LABEL = 16;
  private static final int GOLDEN_RATIO = 0x9E3779B9;

  /** One more than each slot's label, or zero. */
  private int[] keys = {};

  private double[] sums = {};
  private int[] usedSlots = {};
  private int size;
  private int mask;
  private int multiplier;
  private int shift;

  /** A worker's own, made on its own thread so that no two share a cache line. */
  static WeightsByLabel of(WeightsByLabel[] byWorker, int worker) {
    if (byWorker[worker] == null) {
      byWorker[worker] = new WeightsByLabel();
    }
    return byWorker[worker];
  }

  /** Starts afresh, for up to {@code arcs} additions with labels below {@code bound}. */
  void start(int arcs, int bound) {
    for (int i = 0; i < size; i++) {
      keys[usedSlots[i]] = 0;
      sums[usedSlots[i]] = 0;
    }
    size = 0;
    long wanted = (arcs + 1L) * SLOTS_PER_LABEL;
    int slots = HashCommon.nextPowerOfTwo((int) Math.min(wanted, bound));
    // If there is a slot for every label, the label itself is the best hash.
    multiplier = slots >= bound ? 1 : GOLDEN_RATIO;
    shift = slots >= bound ? 0 : Integer.numberOfLeadingZeros(slots) + 1;
    mask = slots - 1;
    if (keys.length < slots) {
      keys = new int[slots];
      sums = new double[slots];
      usedSlots = new int[slots + 1];
    }
  }

  /** Adds each of a node's arcs under its target's label. */
  void addRow(Network network, int node, int[] labels) {
    int[] targets = network.targets;

    int count = size;
    for (int arc = network.firstArcs[node], end = network.endArcs[node]; arc < end; arc++) {
      count = add(labels[targets[arc]], network.weight(arc), count);
    }
    size = count;
  }

  void add(int label, double weight) {
    size = add(label, weight, size);
  }

  private int add(int label, double weight, int count) {
    int slot = slotOf(label);
    int isNew = (keys[slot] - 1) >>> 31;
    keys[slot] = label + 1;
    sums[slot] += weight;
    usedSlots[count] = slot;
    return count + isNew;
  }

  private int slotOf(int label) {
    int slot = (label * multiplier) >>> shift;
    // The product is zero if the slot is empty or holds this label: two tests in one branch.
    while ((long) keys[slot] * (keys[slot] - label - 1) != 0) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  /** How many different labels were added. */
  int size() {
    return size;
  }

  int label(int index) {
    return keys[usedSlots[index]] - 1;
  }

  double sum(int index) {
    return sums[usedSlots[index]];
  }
}
