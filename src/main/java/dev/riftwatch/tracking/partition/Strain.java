package dev.riftwatch.tracking.partition;

/**
 * How far a community is pulling apart.
 *
 * @param level from 0, as well mixed as ever, to 1, about to split
 * @param seenAt the last period in which the strain was beyond doubt, or zero
 */
public record Strain(double level, int seenAt) {
  public static final Strain NONE = new Strain(0, 0);
}
