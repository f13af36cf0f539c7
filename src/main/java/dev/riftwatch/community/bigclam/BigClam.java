package dev.riftwatch.community.bigclam;

import dev.riftwatch.community.bigclam.Fitter.Fitted;
import dev.riftwatch.graph.Graph;
import dev.riftwatch.graph.Workers;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.Random;

/**
 * Finds communities that overlap and nest, by fitting a matrix of {@link Affiliations} to a graph.
 * Weights are ignored. A result depends only on the graph and the seed, not on the number of
 * workers. Instances are immutable, so threads may share one.
 *
 * <p>See Yang and Leskovec, "Overlapping community detection at scale: a nonnegative matrix
 * factorization approach" (2013).
 */
public final class BigClam {
  private static final Cover NOTHING = new Cover(List.of(), List.of());

  private final long seed;
  private final Workers workers;

  public BigClam(long seed, Workers workers) {
    this.seed = seed;
    this.workers = workers;
  }

  /** This many communities, or fewer if the graph does not have so many distinct ones. */
  public Cover find(Graph graph, int communities) {
    if (communities < 1) {
      throw new IllegalArgumentException("there must be a community, not " + communities);
    }
    if (graph.edgeCount() == 0) {
      return NOTHING;
    }
    Fitted fit = new Fitter(Holdout.open(graph), seed, workers).exactly(communities);
    return Cover.of(graph, fit.affiliations());
  }

  /** As many communities as best predict edges that were held out of the fit. */
  public Cover find(Graph graph) {
    if (graph.edgeCount() == 0) {
      return NOTHING;
    }
    CrossValidation choice = new CrossValidation(graph, seed, workers);
    Fitter fitter = new Fitter(Holdout.open(graph), seed, workers);
    Fitted fit = fitter.at(choice.bestOctave());
    if (choice.coresHelp()) {
      fit = fitter.withCores(fit, Integer.MAX_VALUE);
    }
    return Cover.of(graph, fit.affiliations());
  }

  /**
   * Brings a matrix up to date in place, after its graph has changed. Its columns keep their
   * meaning, and the work spreads from the touched nodes only as far as it makes a difference.
   *
   * @param affiliations with a row for each of the graph's nodes, empty if the node is vacant
   */
  public void improve(Graph graph, Affiliations affiliations, IntList touchedNodes) {
    new Ascent(graph, affiliations, workers).climb(touchedNodes, new Random(seed));
  }
}
