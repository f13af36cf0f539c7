package dev.riftwatch.community.louvain;

import dev.riftwatch.community.Partition;
import dev.riftwatch.graph.ReadAhead;
import dev.riftwatch.graph.Workers;
import java.util.Arrays;

/** Makes the next level's network, in which each group of nodes is one node. */
final class Aggregation {
  private static final int READ_AHEAD = 32;

  private final Network fine;
  private final Partition groups;
  private final int[] labels;

  /** For each group, a bound on the length of its row. */
  private final int[] rooms;

  private final Network coarse;

  private final ReadAhead readAhead = new ReadAhead();

  private Aggregation(Network fine, Partition groups) {
    this.fine = fine;
    this.groups = groups;
    labels = groups.labels();
    rooms = new int[groups.communityCount()];
    for (int node = 0; node < fine.size(); node++) {
      if (labels[node] != Partition.NONE) {
        rooms[labels[node]] = Math.min(rooms.length, rooms[labels[node]] + fine.degree(node));
      }
    }
    // Each row gets all the room it could need, so that rows can be written in any order.
    coarse = new Network(rooms.length, Arrays.stream(rooms).sum(), fine.totalVolume);
    for (int group = 1; group < rooms.length; group++) {
      coarse.firstArcs[group] = coarse.firstArcs[group - 1] + rooms[group - 1];
    }
  }

  static Network of(Network network, Partition groups, Workers workers) {
    Aggregation aggregation = new Aggregation(network, groups);
    WeightsByLabel[] scratch = new WeightsByLabel[workers.count()];
    network.forEachGroup(
        groups.communityCount(),
        workers,
        (worker, group) -> aggregation.writeRow(group, WeightsByLabel.of(scratch, worker)));
    return aggregation.coarse;
  }

  private void writeRow(int group, WeightsByLabel ties) {
    ties.start(rooms[group], rooms.length);
    double volume = 0;
    for (int place = groups.firstPlace(group); place < groups.firstPlace(group + 1); place++) {
      if (place % READ_AHEAD == 0) {
        readAhead(place);
      }
      int node = groups.memberAt(place);
      volume += fine.volumes[node];
      ties.addRow(fine, node, labels);
    }
    int arc = coarse.firstArcs[group];
    double strength = 0;
    for (int i = 0; i < ties.size(); i++) {
      if (ties.label(i) != group) {
        coarse.targets[arc] = ties.label(i);
        coarse.weights[arc++] = ties.sum(i);
        strength += ties.sum(i);
      }
    }
    coarse.endArcs[group] = arc;
    coarse.volumes[group] = volume;
    coarse.strengths[group] = strength;
  }

  /** Touches the next members' rows, which halves the time that summing them takes. */
  private void readAhead(int from) {
    double sum = 0;
    for (int place = from; place < Math.min(from + READ_AHEAD, groups.memberCount()); place++) {
      int node = groups.memberAt(place);
      int first = fine.firstArcs[node];
      int last = fine.endArcs[node] - 1;
      if (first <= last) {
        sum += fine.volumes[node] + fine.targets[first] + fine.targets[last];
        sum += fine.weight(first) + fine.weight((first + last) >>> 1) + fine.weight(last);
      }
    }
    readAhead.keep(sum);
  }
}
