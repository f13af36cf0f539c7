package dev.riftwatch.community.bigclam;

import dev.riftwatch.graph.Graph;
import dev.riftwatch.graph.Workers;
import it.unimi.dsi.fastutil.ints.IntArraySet;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Fits matrices from scratch to the graph that a holdout shows. */
final class Fitter {
  /** A fitted matrix, the groups that it started from, and its score in the holdout. */
  record Fitted(List<IntList> groups, Affiliations affiliations, double logLikelihood) {}

  private static final int MAX_ROUNDS = 3;

  private final Holdout holdout;
  private final Graph graph;
  private final Seeds seeds;
  private final long seed;
  private final Workers workers;

  Fitter(Holdout holdout, long seed, Workers workers) {
    this.holdout = holdout;
    this.graph = holdout.visible();
    this.seeds = new Seeds(graph, seed, workers);
    this.seed = seed;
    this.workers = workers;
  }

  /** The fit that starts from Louvain's groups at this resolution. */
  Fitted at(double octave) {
    return fit(seeds.at(octave));
  }

  /** A fit with a further community for each core of another's, up to a limit. */
  Fitted withCores(Fitted outer, int limit) {
    List<IntList> cores = NestedSeeds.of(graph, outer.affiliations);
    return cores.isEmpty()
        ? outer
        : fit(Stream.concat(outer.groups.stream(), cores.stream().limit(limit)).toList());
  }

  /** The likeliest fit found with at most this many communities, some of which may be cores. */
  Fitted exactly(int count) {
    Fitted outer = fit(seeds.exactly(count));
    Fitted best = outer;
    // Cores need room, and fewer outer communities show other cores: go round until the two
    // agree.
    IntSet tried = new IntArraySet(IntList.of(0));
    while (tried.size() <= MAX_ROUNDS) {
      int room = Math.min(NestedSeeds.of(graph, outer.affiliations).size(), count / 2);
      if (!tried.add(room)) {
        break;
      }
      outer = fit(seeds.exactly(count - room));
      Fitted nested = withCores(outer, room);
      if (nested.logLikelihood > best.logLikelihood && nested.groups.size() >= best.groups.size()) {
        best = nested;
      }
    }
    return best;
  }

  private Fitted fit(List<IntList> groups) {
    Affiliations affiliations = new Affiliations(graph.nodeCount(), groups.size());
    for (int community = 0; community < groups.size(); community++) {
      for (int node : groups.get(community)) {
        affiliations.seed(graph, node, community, groups.get(community).size());
      }
    }
    new Ascent(graph, affiliations, workers)
        .climb(IntList.of(graph.presentNodes()), new Random(seed));
    return new Fitted(groups, affiliations, holdout.logLikelihood(affiliations));
  }
}
