package dev.riftwatch.community.louvain;

import dev.riftwatch.community.Partition;
import dev.riftwatch.community.ScoredPartition;
import dev.riftwatch.community.louvain.Refinement.Joining;
import dev.riftwatch.graph.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;

/**
 * Passes up the levels: move nodes, contract connected groups of them, and do the same
 * refinementPass on the smaller network, until nothing joins. Each group is connected at its own
 * level, so each community is connected in the graph. The kinds of pass differ only in which groups
 * they contract.
 */
public record MultilevelSearch(double resolution, Random random, Workers workers) {
  public static final IntPredicate EVERY_NODE = node -> true;

  /** Parts that leave more than this share of the nodes would make a level as dear as the last. */
  private static final double STALLED = 0.95;

  /** Divides communities into connected parts. */
  @FunctionalInterface
  private interface Divider {
    Partition divide(Network network, Partition communities, List<ScoredPartition> levelsBelow);
  }

  /**
   * Louvain's pass, which contracts whole communities.
   *
   * @param labels where to start; they are overwritten
   * @param first the nodes to visit first; others are visited only once a neighbour has moved
   */
  public Levels louvainPass(Network network, int[] labels, IntPredicate first) {
    return run(network, labels, first, (level, communities, below) -> pieces(level, communities));
  }

  /** Leiden's pass, which contracts freshly grown parts of communities, so that they can split. */
  public Levels leidenPass(Network network, int[] labels, IntPredicate first) {
    return refiningPass(network, labels, first, Joining.WELL_CONNECTED);
  }

  /**
   * The same without the test of well-connectedness, for a single pass from an outdated partition.
   * In a community that should split, the test keeps the parts from growing whole, and only a
   * further pass would mend that.
   */
  public Levels splittingPass(Network network, int[] labels, IntPredicate first) {
    return refiningPass(network, labels, first, Joining.ANY);
  }

  private Levels refiningPass(Network network, int[] labels, IntPredicate first, Joining merges) {
    return run(
        network,
        labels,
        first,
        (level, communities, below) ->
            Refinement.of(level, communities, merges, resolution, random.nextLong(), workers));
  }

  /**
   * A pass from an earlier one's result and through its groups, each of which can now move with the
   * top level in view. See Rotta and Noack, "Multilevel local search algorithms for modularity
   * clustering" (2011).
   */
  public Levels refinementPass(Network network, Levels earlier) {
    return run(
        network,
        earlier.top().partition().labels(),
        EVERY_NODE,
        (level, communities, below) -> {
          if (below.size() >= earlier.levelCount() - 1) {
            return pieces(level, communities);
          }
          Partition groups = earlier.partition(below.size());
          return pieces(
              level,
              communities.cutBy(below.isEmpty() ? groups.labels() : top(below).labelsIn(groups)));
        });
  }

  public void move(Network network, int[] labels, IntPredicate first) {
    LocalMoving.run(network, labels, first, resolution, random, workers);
  }

  private Partition pieces(Network network, Partition communities) {
    return ConnectedPieces.of(network, communities, workers);
  }

  private Levels run(Network network, int[] labels, IntPredicate first, Divider divider) {
    List<ScoredPartition> levels = new ArrayList<>();
    while (true) {
      move(network, labels, levels.isEmpty() ? first : EVERY_NODE);
      Partition communities = Partition.of(labels);
      Partition groups = divider.divide(network, communities, levels);
      if (groups.communityCount() > STALLED * groups.memberCount()) {
        groups = pieces(network, communities);
      }
      if (!levels.isEmpty() && groups.communityCount() == network.size()) {
        return new Levels(levels);
      }
      network = Aggregation.of(network, groups, workers);
      Partition level = levels.isEmpty() ? groups : top(levels).merged(groups);
      levels.add(new ScoredPartition(level, network.modularity(resolution)));
      labels = groups.labelsIn(communities);
    }
  }

  private static Partition top(List<ScoredPartition> levels) {
    return levels.get(levels.size() - 1).partition();
  }
}
