package dev.riftwatch.community.louvain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.riftwatch.community.Partition;
import dev.riftwatch.graph.Graph;
import dev.riftwatch.graph.SampleGraphs;
import dev.riftwatch.graph.Workers;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class RefinementTest {
  /**
   * Each community is two planted groups with few ties between them, so many sets fail the test.
   */
  @Test
  void onlyWellConnectedNodesJoinAndOnlyWellConnectedGroups() {
    int grown = 0;
    for (int seed = 0; seed < 300; seed++) {
      Graph graph = SampleGraphs.planted(seed, 4, 6, 4, 0.2);
      int[] labels = new int[graph.nodeCount()];
      Arrays.setAll(labels, node -> graph.degree(node) == 0 ? Partition.NONE : node / 12);
      Partition communities = Partition.of(labels);

      Partition groups =
          Refinement.of(
              new Network(graph),
              communities,
              Refinement.Joining.WELL_CONNECTED,
              1,
              seed,
              Workers.SERIAL);

      for (int group = 0; group < groups.communityCount(); group++) {
        IntList members = groups.members(group);
        IntList community = communities.members(communities.communityOf(members.getInt(0)));
        if (members.size() > 1) {
          grown++;
          assertThat(canBeGrown(graph, members, community))
              .as("%s, seed %d", members, seed)
              .isTrue();
        }
      }
    }
    assertThat(grown).isGreaterThan(1_000);
  }

  /** Whether, in some order, each member is well connected and joins a set that is. */
  private static boolean canBeGrown(Graph graph, IntList members, IntList community) {
    return members.size() == 1
        || members
            .intStream()
            .anyMatch(
                last -> {
                  IntList rest =
                      IntArrayList.toList(members.intStream().filter(node -> node != last));
                  return isWellConnected(graph, IntList.of(last), community)
                      && isWellConnected(graph, rest, community)
                      && canBeGrown(graph, rest, community);
                });
  }

  private static boolean isWellConnected(Graph graph, IntList set, IntList community) {
    double excess = 0;
    for (int node : set) {
      for (int other : community) {
        if (!set.contains(other)) {
          int arc = graph.arc(node, other);
          double expected =
              graph.strength(node) * graph.strength(other) / (2 * graph.totalWeight());
          excess += (arc < 0 ? 0 : graph.weight(arc)) - expected;
        }
      }
    }
    return excess >= -1e-6;
  }
}
