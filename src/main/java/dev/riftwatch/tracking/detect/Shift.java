package dev.riftwatch.tracking.detect;

/**
 * How a share in the newest periods compares with the same share before them.
 *
 * @param horizon how many periods count as new
 * @param hits in those periods, out of {@code trials}
 * @param evidence the log-likelihood ratio of a change, if contacts were independent
 */
public record Shift(int horizon, double hits, double trials, double shareBefore, double evidence) {
  /** The hits that the past leads one to expect. */
  public double expected() {
    return shareBefore * trials;
  }

  /** For the contacts between parts, their closeness in the newest periods. */
  public double closenessNow() {
    return trials == 0 ? 0 : 2 * hits / trials;
  }

  /** For the contacts between parts, their closeness before. */
  public double closenessBefore() {
    return 2 * shareBefore;
  }
}
