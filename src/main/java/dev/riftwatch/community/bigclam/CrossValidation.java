package dev.riftwatch.community.bigclam;

import dev.riftwatch.community.bigclam.Fitter.Fitted;
import dev.riftwatch.graph.Graph;
import dev.riftwatch.graph.Workers;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Chooses how many communities there are, as the resolution whose fits best predict hidden edges.
 * It climbs by doubling or halving the resolution, and then tries half a step either way.
 */
final class CrossValidation {
  private static final int MAX_TRIALS = 10;

  /** A small graph is tried several times, until about this many edges have taken part. */
  private static final int ENOUGH_EDGES = 30_000;

  /** A gain in log-likelihood smaller than this is no reason to change. */
  private static final double MARGIN = 1;

  private record Trial(double octave, List<Fitted> fits) {
    double logLikelihood() {
      return fits.stream().mapToDouble(Fitted::logLikelihood).sum();
    }

    int groups() {
      return fits.stream().mapToInt(fit -> fit.groups().size()).sum();
    }
  }

  private final List<Fitter> fitters;
  private Trial best;

  CrossValidation(Graph graph, long seed, Workers workers) {
    Random random = new Random(seed);
    fitters =
        Stream.generate(() -> new Fitter(Holdout.heldOut(graph, random), seed, workers))
            .limit(Math.min(MAX_TRIALS, 1 + ENOUGH_EDGES / graph.edgeCount()))
            .toList();
    best = candidate(0);
    climb(1);
    if (best.octave == 0) {
      climb(-1);
    }
    double octave = best.octave;
    consider(candidate(octave - 0.5));
    consider(candidate(octave + 0.5));
  }

  double bestOctave() {
    return best.octave;
  }

  /** Whether the best fits predict better still with communities nested inside theirs. */
  boolean coresHelp() {
    double withCores = 0;
    for (int i = 0; i < fitters.size(); i++) {
      withCores += fitters.get(i).withCores(best.fits.get(i), Integer.MAX_VALUE).logLikelihood();
    }
    return withCores > best.logLikelihood() + MARGIN;
  }

  /** Goes on while steps help, and across plateaus where the number of groups stays the same. */
  private void climb(int step) {
    for (int octave = step; Math.abs(octave) <= Seeds.MAX_OCTAVE; octave += step) {
      Trial next = candidate(octave);
      if (!consider(next) && (step < 0 || next.groups() != best.groups())) {
        return;
      }
    }
  }

  private boolean consider(Trial next) {
    boolean better = next.logLikelihood() > best.logLikelihood() + MARGIN;
    best = better ? next : best;
    return better;
  }

  private Trial candidate(double octave) {
    return new Trial(octave, fitters.stream().map(fitter -> fitter.at(octave)).toList());
  }
}
