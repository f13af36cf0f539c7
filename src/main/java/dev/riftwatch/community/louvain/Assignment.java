package dev.riftwatch.community.louvain;

import dev.riftwatch.community.Partition;
import dev.riftwatch.graph.ReadAhead;

/**
 * The communities while single nodes move between them, and what a move would gain. Gains are in
 * units of edge weight: modularity times the graph's weight.
 */
final class Assignment {
  /** A gain below this share of a node's volume is rounding, and would let ties flip for ever. */
  static final double LEAST_GAIN = 1e-10;

  /** Stands for a community that has no member yet. */
  private static final int ALONE = -1;

  /** Moves that were worked out but not yet made, each in a numbered slot. */
  static final class Proposals {
    private final int[] targets;

    /** The node's ties to its target, less those to its own community. */
    private final double[] pulls;

    Proposals(int slots) {
      targets = new int[slots];
      pulls = new double[slots];
    }
  }

  final int[] labels;
  private final Network network;
  private final double scale;
  private final double[] volumes;
  private final int[] sizes;
  private final ReadAhead readAhead = new ReadAhead();
  private int lastUnused;

  /** Takes over labels, which must be below the network's size. */
  Assignment(Network network, int[] labels, double resolution) {
    this.network = network;
    this.labels = labels;
    scale = resolution / network.totalVolume;
    volumes = new double[network.size()];
    sizes = new int[network.size()];
    for (int node = 0; node < network.size(); node++) {
      if (labels[node] != Partition.NONE) {
        volumes[labels[node]] += network.volumes[node];
        sizes[labels[node]]++;
      }
    }
  }

  /** Works out a node's best move. It changes nothing here, so threads may call it at once. */
  void propose(int node, WeightsByLabel ties, Proposals proposals, int slot) {
    int own = labels[node];
    double volume = network.volumes[node];
    double price = scale * volume;
    double ownTies = sizes[own] == 1 ? 0 : network.tiesTo(own, node, labels);
    double bestGain = ownTies - price * (volumes[own] - volume) + LEAST_GAIN * volume;
    proposals.targets[slot] = own;
    if (bestGain >= network.strengths[node] - ownTies) {
      // Not even all its other ties together could draw it away.
      return;
    }
    int best = bestGain < 0 ? ALONE : own;
    double bestTies = 0;
    bestGain = Math.max(bestGain, 0);
    ties.start(network.degree(node), labels.length);
    ties.addRow(network, node, labels);
    for (int i = 0; i < ties.size(); i++) {
      double gain = ties.sum(i) - price * volumes[ties.label(i)];
      if (gain > bestGain) {
        best = ties.label(i);
        bestTies = ties.sum(i);
        bestGain = gain + LEAST_GAIN * volume;
      }
    }
    proposals.targets[slot] = best;
    proposals.pulls[slot] = bestTies - ownTies;
  }

  /** Touches the communities that the moves in these slots lead to. */
  void readAhead(Proposals proposals, int from, int to) {
    double sum = 0;
    for (int slot = from; slot < to; slot++) {
      int target = Math.max(0, proposals.targets[slot]);
      sum += sizes[target] + volumes[target];
    }
    readAhead.keep(sum);
  }

  /**
   * Makes a proposed move and returns its gain, or zero if the node stays. If other moves have
   * spoilt the proposal since, it is worked out again.
   */
  double accept(int node, WeightsByLabel ties, Proposals proposals, int slot) {
    if (proposals.targets[slot] == labels[node]) {
      return 0;
    }
    double gain = gain(node, proposals, slot);
    if (gain <= 0) {
      propose(node, ties, proposals, slot);
      gain = gain(node, proposals, slot);
    }
    if (gain <= 0) {
      return 0;
    }
    move(node, proposals.targets[slot] == ALONE ? unusedLabel() : proposals.targets[slot]);
    return gain;
  }

  private double gain(int node, Proposals proposals, int slot) {
    int own = labels[node];
    int target = proposals.targets[slot];
    if (target == own || (target == ALONE ? sizes[own] == 1 : sizes[target] == 0)) {
      return 0;
    }
    double volume = network.volumes[node];
    double crowding = (target == ALONE ? 0 : volumes[target]) - (volumes[own] - volume);
    return proposals.pulls[slot] - scale * volume * crowding;
  }

  private void move(int node, int target) {
    int own = labels[node];
    volumes[own] = --sizes[own] == 0 ? 0 : volumes[own] - network.volumes[node];
    volumes[target] += network.volumes[node];
    sizes[target]++;
    labels[node] = target;
  }

  /** There is one whenever some community has two members. Few runs ever ask. */
  private int unusedLabel() {
    do {
      lastUnused = (lastUnused + 1) % sizes.length;
    } while (sizes[lastUnused] > 0);
    return lastUnused;
  }
}
