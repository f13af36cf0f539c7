package dev.riftwatch.synthetic;

import dev.riftwatch.event.Result;
import java.util.List;

/**
 * How well a monitor's records agree with what was planted, as a {@link Scorer} judges it.
 *
 * @param right the planted splits, merges, births and deaths that were reported
 * @param wrong the reports that match nothing planted, or repeat another
 * @param splitDelays for each split that was found, the slides from its beginning to its report
 * @param warnedSplits how many of those had a strain alert at least two slides before the report
 * @param nmi of the last window's membership and the truth, over the members that both have
 * @param alerts all of them, in order
 */
public record Score(
    int right,
    int wrong,
    int missed,
    List<Double> splitDelays,
    int warnedSplits,
    double nmi,
    List<Result> alerts) {
  /** It is 1 if nothing was planted and nothing reported. */
  public double f1() {
    return wrong + missed == 0 ? 1 : 2.0 * right / (2 * right + wrong + missed);
  }

  /** The median of {@link #splitDelays}, or NaN if no split was found. */
  public double medianDelay() {
    List<Double> sorted = splitDelays.stream().sorted().toList();
    int count = sorted.size();
    return count == 0 ? Double.NaN : (sorted.get((count - 1) / 2) + sorted.get(count / 2)) / 2;
  }
}
