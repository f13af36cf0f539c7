package dev.riftwatch.tracking.detect;

import dev.riftwatch.tracking.memory.ContactMemory;
import dev.riftwatch.tracking.memory.Periods;
import dev.riftwatch.tracking.partition.Group;
import dev.riftwatch.tracking.partition.Groups;
import java.util.Arrays;
import org.apache.commons.math3.util.FastMath;

/** Decides which single members belong in another group. Each thread needs one of its own. */
public final class MemberMoves {
  /** A member moves for a lead of this many standard deviations in the whole memory. */
  private static final double MARGIN = 0.7;

  /** Or of this many in the last window alone, which is how one who has just moved is followed. */
  private static final double SUDDEN_MARGIN = 2.5;

  /** In windows. */
  private static final double HALF_LIFE = 3;

  private final ContactMemory memory;
  private final Periods periods;
  private final Groups groups;
  private final BlockModel model;
  private final double resolution;
  private final GroupTally tally;
  private final double[] remembered;
  private final double[] recent;

  public MemberMoves(ContactMemory memory, Groups groups, BlockModel model, double resolution) {
    this.resolution = resolution;
    this.memory = memory;
    periods = memory.periods();
    this.groups = groups;
    this.model = model;
    tally = new GroupTally(memory, groups);
    remembered = new double[periods.count()];
    Arrays.setAll(remembered, age -> FastMath.pow(0.5, age / (HALF_LIFE * periods.inWindow())));
    recent = GroupTally.evenly(Math.min(periods.count(), periods.inWindow()));
  }

  /** The group that is clearly likelier for a node than its own, or else its own. */
  public Group homeOf(int node) {
    Group own = groups.of(node);
    tally.load(node, recent, recent.length);
    if (2 * tally.with(own) > tally.total()) {
      return own;
    }
    Group best = own;
    double highest = 1;
    for (Group other : tally.met()) {
      int span = periods.countSince(own.partedAt(other));
      double lately = other == own ? 0 : lead(node, other, recent, span);
      if (lately > 0) {
        double lead =
            Math.max(lately / SUDDEN_MARGIN, lead(node, other, remembered, span) / MARGIN);
        best = lead > highest ? other : best;
        highest = Math.max(highest, lead);
      }
    }
    return best;
  }

  /**
   * Whether a node clearly talks to its group little more than to anyone, as a celebrity does. Left
   * there, it would count as the group's talk with everyone else.
   */
  public boolean isOutsider(int node) {
    Group own = groups.of(node);
    tally.load(node, remembered, periods.countSince(own.lastParting()));
    double share = (own.volume() - memory.volume(node)) / groups.volume();
    double least = tally.total() * (share + Vitality.COHESIVE * (1 - share));
    return own.size() > 1 && tally.with(own) < least - SUDDEN_MARGIN * Math.sqrt(least);
  }

  /** The log-likelihood ratio of another group against a node's own, in standard deviations. */
  private double lead(int node, Group other, double[] worth, int span) {
    Group own = groups.of(node);
    tally.load(node, worth, span);
    double toOther = model.affinity(other) * tally.with(other);
    double toOwn = model.affinity(own) * tally.with(own);
    double penalty =
        model.penalty(other, other.volume() / groups.volume())
            - model.penalty(own, (own.volume() - memory.volume(node)) / groups.volume());
    return toOther == 0
        ? 0
        : (toOther - toOwn - resolution * tally.total() * penalty)
            / Math.sqrt(toOther * model.affinity(other) + toOwn * model.affinity(own));
  }
}
