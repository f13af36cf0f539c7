package dev.riftwatch.centrality;

import dev.riftwatch.event.Bridges;
import dev.riftwatch.graph.Graph;
import dev.riftwatch.graph.NodeNames;
import dev.riftwatch.graph.Workers;
import java.util.function.IntToLongFunction;

/**
 * Lists the edges between communities, and the nodes, that most shortest paths run through. Ties go
 * by name, and a bridge's source is the end whose name comes first.
 */
public final class BridgeFinder {
  /** Scores are exact for every graph of up to this many nodes, and for larger ones if cheap. */
  public static final int EXACT_NODES = 2_000;

  // Work is counted in arcs read, not in seconds, so that results are the same on every machine.
  private static final double EXACT_STEPS = 1e8;
  private static final double MOST_SAMPLE_STEPS = 1e10;

  /** Searches from all sources share their reading, so their steps cost this much less. */
  private static final double EXACT_DISCOUNT = 4;

  /** A sample is not ranked while that would cost more than it did: this much for each bridge. */
  private static final double RANKING_STEPS = 160;

  private static final int FEWEST_PAIRS = 128;

  /** The share of the true leaders' betweenness that the reported ones should have. */
  private static final double NEAR_BEST = 0.945;

  /** The share that will do once a sample is no longer cheap, and far from saying more. */
  private static final double GOOD_ENOUGH = 0.92;

  private static final double CHEAP_STEPS = 5e7;

  private final BridgeCandidates bridges;
  private final BrokerCandidates brokers;
  private final int count;

  private BridgeFinder(Core core, NodeNames names, IntToLongFunction communityOf, int count) {
    long[] communities = new long[core.graph.nodeCount()];
    for (int node : core.graph.presentNodes()) {
      communities[node] = communityOf.applyAsLong(node);
    }
    bridges = new BridgeCandidates(core, names, communities);
    brokers = new BrokerCandidates(core, names, communities);
    this.count = count;
  }

  /**
   * The top {@code count} bridges and brokers. On a large graph they are estimated, from a sample
   * of pairs that grows until the leaders are clear or a fixed amount of work is done.
   *
   * @param communityOf asked only about nodes that have an edge
   */
  public static Bridges find(
      Graph graph,
      NodeNames names,
      IntToLongFunction communityOf,
      int count,
      long seed,
      Workers workers) {
    Core core = new Core(graph);
    BridgeFinder finder = new BridgeFinder(core, names, communityOf, count);
    return core.size() <= EXACT_NODES || core.searchSteps() <= EXACT_STEPS
        ? finder.rank(Betweenness.exact(core, workers))
        : finder.estimate(core, seed, workers);
  }

  /** The top {@code count} bridges and brokers by scores that the caller already has. */
  public static Bridges rank(
      Graph graph, NodeNames names, IntToLongFunction communityOf, int count, Betweenness scores) {
    if (!scores.core.graph.equals(graph)) {
      throw new IllegalArgumentException("the scores are of another graph");
    }
    return new BridgeFinder(scores.core, names, communityOf, count).rank(scores);
  }

  private Bridges rank(Betweenness scores) {
    return describe(scores.isExact(), leaders(bridges, scores), leaders(brokers, scores));
  }

  private Leaders leaders(Candidates candidates, Betweenness scores) {
    return Leaders.of(
        candidates,
        count,
        candidate ->
            candidates.known(candidate) + scores.scale * candidates.flow(candidate, scores.flows));
  }

  private Bridges estimate(Core core, long seed, Workers workers) {
    double exactSteps = core.searchSteps() / EXACT_DISCOUNT;
    double leastSteps = RANKING_STEPS * bridges.count();
    PairSample sample = new PairSample(core, seed, workers);
    for (int size = FEWEST_PAIRS; 2 * sample.steps() < exactSteps; size *= 2) {
      Betweenness scores = sample.growTo(size);
      if (sample.steps() < leastSteps) {
        continue;
      }
      Ranking ofBridges = new Ranking(bridges, scores, count);
      if (isEnough(ofBridges, sample.steps())) {
        Ranking ofBrokers = new Ranking(brokers, scores, count);
        if (isEnough(ofBrokers, sample.steps())) {
          return describe(false, ofBridges.leaders(), ofBrokers.leaders());
        }
      }
    }
    return rank(Betweenness.exact(core, workers));
  }

  private static boolean isEnough(Ranking ranking, double steps) {
    double room = MOST_SAMPLE_STEPS / steps;
    boolean moreIsDear = steps > CHEAP_STEPS && !ranking.wouldTellAt(2);
    return room < 2
        || !ranking.wouldTellAt(room)
        || ranking.reaches(moreIsDear ? GOOD_ENOUGH : NEAR_BEST);
  }

  private Bridges describe(boolean exact, Leaders topBridges, Leaders topBrokers) {
    return new Bridges(
        exact,
        topBridges.all().stream()
            .map(leader -> bridges.describe(leader.candidate(), leader.betweenness()))
            .toList(),
        topBrokers.all().stream()
            .map(leader -> brokers.describe(leader.candidate(), leader.betweenness()))
            .toList());
  }
}
