package dev.riftwatch.tracking.surge;

import dev.riftwatch.tracking.detect.Chance;

/**
 * A suspect's unusual contacts in one slide, beside those of the remembered periods.
 *
 * @param usual in a period, on average
 * @param peak in the period that had most
 * @param latest in the newest period
 * @param expected all the contacts, usual ones too, that the past gives it in this slide
 */
record Excess(double seen, double usual, double peak, double latest, double expected) {
  /** The log-likelihood ratio of a higher rate, if contacts were independent. */
  double evidence() {
    return seen <= usual ? 0 : Chance.logRatio(seen, usual) - seen + usual;
  }
}
