package dev.riftwatch.community.louvain;

import dev.riftwatch.community.Partition;
import dev.riftwatch.graph.Workers;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Random;

/**
 * Leiden's refinement: grows connected groups inside each community. In random order, each node
 * that is still alone joins the group that gains most. The next level moves these groups, and not
 * whole communities, so a community can still come apart.
 *
 * <p>In Leiden proper, only a node that is <i>well connected</i> joins, and only a group that is:
 * its ties to the rest of the community must be at least those that chance would give. See Traag,
 * Waltman and van Eck, "From Louvain to Leiden" (2019). They draw the group at random, favouring
 * the best; this takes the best.
 */
final class Refinement {
  /** Which nodes may join, and which groups they may join. */
  enum Joining {
    WELL_CONNECTED,
    ANY
  }

  private final Joining merges;
  private final Network network;
  private final Partition communities;
  private final int[] labels;
  private final double scale;

  /** Each node's group, known by the node that it began with. */
  private final int[] groups;

  private final double[] volumes;
  private final boolean[] joined;

  /** By group, the weight of its ties to the rest of its community. Unused if any may merge. */
  private final double[] cuts;

  private Refinement(Network network, Partition communities, Joining merges, double resolution) {
    this.merges = merges;
    this.network = network;
    this.communities = communities;
    labels = communities.labels();
    scale = resolution / network.totalVolume;
    groups = network.singletons();
    volumes = network.volumes.clone();
    joined = new boolean[network.size()];
    cuts = new double[network.size()];
  }

  static Partition of(
      Network network,
      Partition communities,
      Joining merges,
      double resolution,
      long seed,
      Workers workers) {
    Refinement refinement = new Refinement(network, communities, merges, resolution);
    WeightsByLabel[] scratch = new WeightsByLabel[workers.count()];
    network.forEachGroup(
        communities.communityCount(),
        workers,
        (worker, community) ->
            refinement.refine(community, seed, WeightsByLabel.of(scratch, worker)));
    return Partition.of(refinement.groups);
  }

  private void refine(int community, long seed, WeightsByLabel ties) {
    int[] members = communities.members(community).toIntArray();
    double communityVolume = 0;
    for (int node : members) {
      cuts[node] = merges == Joining.ANY ? 0 : network.tiesTo(community, node, labels);
      communityVolume += volumes[node];
    }
    for (int node : IntArrays.shuffle(members, new Random(HashCommon.mix(seed + community)))) {
      if (!joined[node] && mayMerge(node, communityVolume)) {
        joinBestGroup(node, communityVolume, ties);
      }
    }
  }

  private boolean mayMerge(int group, double communityVolume) {
    double expected = scale * volumes[group] * (communityVolume - volumes[group]);
    return merges == Joining.ANY
        || cuts[group] + Assignment.LEAST_GAIN * volumes[group] >= expected;
  }

  private void joinBestGroup(int node, double communityVolume, WeightsByLabel ties) {
    ties.start(network.degree(node), network.size());
    for (int arc = network.firstArcs[node], end = network.endArcs[node]; arc < end; arc++) {
      if (labels[network.targets[arc]] == labels[node]) {
        ties.add(groups[network.targets[arc]], network.weight(arc));
      }
    }
    int best = -1;
    double bestGain = 0;
    for (int i = 0; i < ties.size(); i++) {
      double gain = ties.sum(i) - scale * volumes[node] * volumes[ties.label(i)];
      if (gain > bestGain + Assignment.LEAST_GAIN * volumes[node]
          && mayMerge(ties.label(i), communityVolume)) {
        best = i;
        bestGain = gain;
      }
    }
    if (best >= 0) {
      int group = ties.label(best);
      groups[node] = group;
      volumes[group] += volumes[node];
      cuts[group] += cuts[node] - 2 * ties.sum(best);
      joined[group] = true;
    }
  }
}
