package dev.riftwatch.tracking.detect;

import dev.riftwatch.tracking.memory.ContactMemory;
import dev.riftwatch.tracking.memory.Periods;
import dev.riftwatch.tracking.partition.Group;
import dev.riftwatch.tracking.partition.Groups;
import java.util.Arrays;
import org.apache.commons.math3.util.FastMath;

/**
 * Decides which single members belong in another group. Each thread needs one of its own, and no
 * member may move while it is in use.
 */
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
  private final GroupContacts remembered;
  private final GroupContacts recent;

  public MemberMoves(ContactMemory memory, Groups groups, BlockModel model, double resolution) {
    this.resolution = resolution;
    this.memory = memory;
    periods = memory.periods();
    this.groups = groups;
    this.model = model;
    double[] fading = new double[periods.count()];
    Arrays.setAll(fading, age -> FastMath.pow(0.5, age / (HALF_LIFE * periods.inWindow())));
    remembered = new GroupContacts(fading);
    recent = new GroupContacts(GroupTally.evenly(Math.min(periods.count(), periods.inWindow())));
  }

  /** The group that is clearly likelier for a node than its own, or else its own. */
  public Group homeOf(int node) {
    Group own = groups.of(node);
    if (isSettled(node)) {
      return own;
    }
    Group best = own;
    double highest = 1;
    for (Group other : recent.of(node, periods.count()).met()) {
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
    if (isSettled(node)) {
      return false;
    }
    GroupTally tally = remembered.of(node, periods.countSince(own.lastParting()));
    double share = (own.volume() - memory.volume(node)) / groups.volume();
    double least = tally.total() * (share + Vitality.COHESIVE * (1 - share));
    return own.size() > 1 && tally.with(own) < least - SUDDEN_MARGIN * Math.sqrt(least);
  }

  /** Whether most of a node's contacts in the last window were in its own group. */
  private boolean isSettled(int node) {
    GroupTally tally = recent.of(node, periods.count());
    return 2 * tally.with(groups.of(node)) > tally.total();
  }

  /** The log-likelihood ratio of another group against a node's own, in standard deviations. */
  private double lead(int node, Group other, GroupContacts history, int span) {
    Group own = groups.of(node);
    GroupTally tally = history.of(node, span);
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

  /** A node's contacts by group. Its row is read again only for another span. */
  private final class GroupContacts {
    private final GroupTally tally = new GroupTally(memory, groups);
    private final double[] worth;
    private int loadedNode = -1;
    private int loadedSpan;

    GroupContacts(double[] worth) {
      this.worth = worth;
    }

    GroupTally of(int node, int periods) {
      int span = Math.min(periods, worth.length);
      if (node != loadedNode || span != loadedSpan) {
        tally.load(node, worth, span);
        loadedNode = node;
        loadedSpan = span;
      }
      return tally;
    }
  }
}
