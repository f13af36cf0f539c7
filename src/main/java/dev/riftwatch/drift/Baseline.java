package dev.riftwatch.drift;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.distribution.TDistribution;

/**
 * The modularity that some earlier windows lead one to expect of another, given how thin it is.
 *
 * <p>A random graph of mean degree k has modularity near 1/sqrt(k) (Reichardt and Bornholdt, "When
 * are networks truly modular?", 2006), and real structure takes up part of that room. So modularity
 * is fitted as a straight line in 1/sqrt(k), whose slope is a guess until thinness has varied.
 */
final class Baseline {
  /**
   * One window.
   *
   * @param window its number, in slides
   * @param thinness 1/sqrt(mean degree), and at most 1
   */
  record Observation(int window, double modularity, double thinness) {}

  /** However large and steady a graph is, a few times this is not worth anyone's attention. */
  private static final double LEAST_NOISE = 0.003;

  /** Once thinness has varied by this much, the data outweigh the guessed slope. */
  private static final double TELLING_SPREAD = 0.01;

  /** The line is only roughly straight: this share of its steepest slope stays in doubt. */
  private static final double SLOPE_DOUBT = 0.15;

  /** Knowing the sampling noise is worth as much as this many independent windows. */
  private static final int PRIOR_WINDOWS = 4;

  private final DoubleSummaryStatistics seen;
  private final double meanModularity;
  private final double meanThinness;
  private final double room;
  private final double slope;
  private final double independentWindows;
  private final double variance;

  /**
   * Fits samples, oldest first, of windows that are {@code slides} long and not all overlapping.
   */
  Baseline(List<Observation> samples, long slides) {
    seen = samples.stream().mapToDouble(Observation::modularity).summaryStatistics();
    meanModularity = mean(samples, Observation::modularity);
    meanThinness = mean(samples, Observation::thinness);
    room = meanModularity <= meanThinness ? 1 : (1 - meanModularity) / (1 - meanThinness);
    double spread = mean(samples, s -> square(s.thinness - meanThinness));
    double covariance =
        mean(samples, s -> (s.thinness - meanThinness) * (s.modularity - meanModularity));
    double prior = square(TELLING_SPREAD);
    slope = Math.max(0, (covariance + prior * square(room)) / (spread + prior));
    int span = samples.get(samples.size() - 1).window - samples.get(0).window;
    independentWindows = Math.min(samples.size(), 1 + (double) span / (double) slides);
    variance = mean(samples, s -> square(residual(s))) / (1 - 1 / independentWindows);
  }

  /** Thinness may excuse a modularity beyond any that was seen, but never demands one. */
  double expected(Observation sample) {
    double onLine = meanModularity + slope * (sample.thinness - meanThinness);
    double lowest = Math.min(seen.getMin(), sample.modularity);
    double highest = Math.max(seen.getMax(), sample.modularity);
    return Math.max(lowest, Math.min(highest, onLine));
  }

  double residual(Observation sample) {
    return sample.modularity - expected(sample);
  }

  /** The standard deviation of a window's residual, if it has so many ties of equal weight. */
  double noise(Observation sample, double ties) {
    // Modularity is a share of the ties, less a constant, and no share varies more than a half's.
    double sampling = 0.25 / ties;
    double usual = Math.max(variance, Math.max(sampling, square(LEAST_NOISE)));
    double doubt = SLOPE_DOUBT * room * (sample.thinness - meanThinness);
    return Math.sqrt(usual * (1 + 1 / independentWindows) + square(doubt));
  }

  /** The chance of a z-score so far from zero, when the noise is itself an estimate. */
  double chanceOf(double zScore) {
    var student = new TDistribution(null, independentWindows - 1 + PRIOR_WINDOWS);
    return 2 * student.cumulativeProbability(-Math.abs(zScore));
  }

  static double mean(List<Observation> samples, ToDoubleFunction<Observation> value) {
    double sum = 0;
    for (Observation sample : samples) {
      sum += value.applyAsDouble(sample);
    }
    return sum / samples.size();
  }

  private static double square(double x) {
    return x * x;
  }
}
