package dev.riftwatch.tracking.detect;

import dev.riftwatch.tracking.memory.ContactMemory;
import dev.riftwatch.tracking.memory.ContactSample;
import dev.riftwatch.tracking.memory.Periods;
import dev.riftwatch.tracking.memory.Sampler;
import dev.riftwatch.tracking.partition.Group;
import dev.riftwatch.tracking.partition.Groups;
import dev.riftwatch.tracking.partition.PendingMerge;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.math3.util.FastMath;

/**
 * Decides whether communities have merged, by the tests of a split with the sides given. Each
 * thread needs one of its own.
 */
public final class MergeDetector {
  /**
   * What the tests say of two communities.
   *
   * @param rise the change that joined them, if there is one
   * @param areMixing whether they were together in the newest period
   * @param areOne whether they have also been one for as long as is remembered, and that is a while
   */
  public record Decision(Optional<Cut> rise, boolean areMixing, boolean areOne) {}

  private final Periods periods;
  private final Sampler sampler;
  private final GroupTally tally;
  private final Criteria criteria;

  public MergeDetector(ContactMemory memory, Groups groups, Sampler sampler, Criteria criteria) {
    periods = memory.periods();
    this.sampler = sampler;
    tally = new GroupTally(memory, groups);
    this.criteria = criteria;
  }

  /** The other groups that a community's newest contacts bring near enough to be tested. */
  public List<Group> candidates(Group community) {
    tally.load(community, GroupTally.evenly(2));
    double own = tally.with(community);
    return tally.met().stream()
        .filter(other -> other != community)
        .filter(other -> criteria.mayBeTogether(tally.with(other) / (own + tally.with(other))))
        .toList();
  }

  /**
   * The groups that lately gave so much of their usual talk to a merged community that they may be
   * part of it.
   */
  public List<Group> followers(Group whole) {
    tally.load(whole, GroupTally.evenly(2));
    return tally.met().stream()
        .filter(other -> other != whole)
        .filter(
            other ->
                criteria.mayBeTogether(tally.with(other) / (2 * other.volume() / periods.count())))
        .toList();
  }

  /** Examines two of so many communities. */
  public Decision examine(Group community, Group other, int communities) {
    Pair pair = new Pair(community, other);
    boolean areMixing = criteria.areTogether(Border.of(pair.sample, 1, pair.sides).closeness());
    return new Decision(
        rise(community, other, pair, communities),
        areMixing,
        areMixing && areOne(community, other, pair));
  }

  /** The rise between the sides of a pending merge, if one more slide has not undone it. */
  public Optional<Cut> confirm(PendingMerge merge) {
    return new Pair(merge.side(), merge.other())
        .rise()
        .filter(cut -> cut.pValue() <= Criteria.SEQUEL)
        .map(cut -> new Cut(cut.parts(), cut.shift(), Math.max(cut.pValue(), merge.pValue())));
  }

  /** The rise by which a community is part of another's merge, which began in this period. */
  public Optional<Cut> joins(Group community, Group whole, int since) {
    return new Pair(community, whole)
        .riseSince(since)
        .filter(cut -> cut.pValue() <= Criteria.SEQUEL);
  }

  private Optional<Cut> rise(Group community, Group other, Pair pair, int communities) {
    if (community.partedAt(other) > 0) {
      return pair.rise().filter(cut -> cut.pValue() <= Criteria.REVERSAL);
    }
    return pair.riseSince(Math.max(community.lastParting(), other.lastParting()))
        .filter(cut -> cut.pValue() <= Criteria.SEQUEL)
        .or(
            () ->
                pair.lastingRise(Math.max(1, communities - 1) / 2.0)
                    .filter(cut -> cut.pValue() <= criteria.significance(communities)));
  }

  private boolean areOne(Group community, Group other, Pair pair) {
    int span = pair.sample.periods();
    Border border = Border.of(pair.sample, span, pair.sides);
    boolean reunited = community.partedAt(other) > 0 && criteria.areTogether(border.closeness());
    return span > periods.inWindow() && (reunited || criteria.areMingled(border));
  }

  /** The contacts of two communities, since they last parted. */
  private final class Pair {
    private final List<IntList> parts;
    private final ContactSample sample;
    private final int[] sides;
    private final Series series;

    Pair(Group community, Group other) {
      parts = List.of(community.members(), other.members());
      sample = sampler.among(Cut.union(parts), periods.countSince(community.partedAt(other)));
      sides = Cut.labels(parts);
      series = Series.crossing(sample, sides);
    }

    /** The likeliest rise, however brief. */
    Optional<Cut> rise() {
      return series.likeliest(criteria::isMerge).map(shift -> tested(shift, 1));
    }

    /** The rise that began with another change in the last window. */
    Optional<Cut> riseSince(int period) {
      int horizon = periods.countSince(period);
      return horizon > periods.inWindow() || horizon >= sample.periods()
          ? Optional.empty()
          : Optional.of(series.shift(horizon))
              .filter(criteria::isMerge)
              .map(shift -> new Cut(parts, shift, chance(shift)));
    }

    /**
     * The likeliest rise, if it is still that large without its strongest period: people meet for
     * an hour and part.
     *
     * @param pairs how many pairs each community stands for
     */
    Optional<Cut> lastingRise(double pairs) {
      return series
          .likeliest(criteria::isMerge)
          .filter(shift -> criteria.isMerge(series.withoutPeak(shift)))
          .filter(shift -> shift.isSpread(sample, sides) && wereApart(shift))
          .map(shift -> tested(shift, pairs));
    }

    /**
     * The first groups are drawn on the first window's contacts, so those make any two look apart.
     * Until as many have followed, the two must have been more distinct than a search can make
     * them.
     */
    private boolean wereApart(Shift shift) {
      return periods.newest() - shift.horizon() >= 2 * periods.inWindow()
          || Criteria.areDistinct(Border.of(sample, shift.horizon(), sample.periods(), sides));
    }

    private Cut tested(Shift shift, double pairs) {
      return new Cut(parts, shift, Chance.atAnyHorizon(pairs * chance(shift), sample.periods()));
    }

    private double chance(Shift shift) {
      double dispersion = sample.dispersion(shift.horizon());
      double evidence = new ActivityModel(sample, shift.horizon()).evidence(sides);
      return Math.max(
          series.chance(shift, dispersion), FastMath.exp(Chance.logTail(evidence / dispersion)));
    }
  }
}
