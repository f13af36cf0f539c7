package dev.riftwatch.tracking.partition;

/**
 * How well a group has predicted its members' contacts. Each slide is counted before the group is
 * fitted to it, so no search has flattered these sums (Dawid, "The prequential approach", 1984).
 *
 * @param inside the contacts within the group
 * @param expected as many as its members' activity alone would put there
 * @param possible as many as there would be if its members talked to nobody else
 */
public record Cohesion(double inside, double expected, double possible) {
  public static final Cohesion UNKNOWN = new Cohesion(0, 0, 0);

  /** The share of the members' contacts that left the group. */
  public double outsideShare() {
    return 1 - inside / possible;
  }

  /** The sums with a later slide's added, and {@code kept} of the earlier ones. */
  public Cohesion then(Cohesion later, double kept) {
    return new Cohesion(
        kept * inside + later.inside,
        kept * expected + later.expected,
        kept * possible + later.possible);
  }
}
