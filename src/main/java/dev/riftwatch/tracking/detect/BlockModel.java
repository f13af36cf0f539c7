package dev.riftwatch.tracking.detect;

import dev.riftwatch.tracking.partition.Cohesion;
import dev.riftwatch.tracking.partition.Group;
import dev.riftwatch.tracking.partition.Groups;
import org.apache.commons.math3.util.FastMath;

/**
 * The rates at which the groups' members meet, as multiples of what their activity alone explains:
 * one rate within each group, and one between all. They are read from the groups' {@link Cohesion}.
 *
 * <p>See Zhang and Peixoto, "Statistical inference of assortative community structures" (2020).
 */
public final class BlockModel {
  /** A group is taken to be as cohesive as the others, on this many contacts' say. */
  private static final double PRIOR_CONTACTS = 5;

  /** Members of a group that shows no cohesion still prefer it a little. */
  private static final double LEAST_CONTRAST = 1.1;

  private static final double MOST_RESOLUTION = 1.3;

  private final double within;
  private final double between;
  private final double[] cohesions;
  private final double[] contrasts;
  private final double[] affinities;

  public BlockModel(Groups groups) {
    Cohesion all = Cohesion.UNKNOWN;
    for (Group group : groups.all()) {
      all = all.then(group.cohesion(), 1);
    }
    within = (all.inside() + 1) / (all.expected() + 1);
    between = (all.possible() - all.inside() + 1) / (all.possible() - all.expected() + 2);
    cohesions = new double[groups.slotBound()];
    contrasts = new double[groups.slotBound()];
    affinities = new double[groups.slotBound()];
    for (Group group : groups.all()) {
      double share = Math.max(1, group.volume()) / Math.max(1, groups.volume());
      double usual = 1 - between * (1 - share);
      Cohesion own = group.cohesion();
      double kept = (own.inside() + PRIOR_CONTACTS * usual) / (own.possible() + PRIOR_CONTACTS);
      cohesions[group.slot()] = share >= 1 ? 1 : (kept - share) / (1 - share);
      contrasts[group.slot()] = Math.max(LEAST_CONTRAST, kept / share / between);
      affinities[group.slot()] = FastMath.log(contrasts[group.slot()]);
    }
  }

  /**
   * The resolution at which modularity is this model's likelihood (Newman, "Equivalence between
   * modularity optimization and maximum likelihood methods for community detection", 2016). It is
   * kept near 1, above which real communities come apart into their cliques.
   */
  public double resolution() {
    double mean = (within - between) / FastMath.log(within / between);
    return mean > 1 ? Math.min(MOST_RESOLUTION, mean) : 1;
  }

  /** The share that a group keeps of the contacts that chance would send elsewhere. */
  double cohesion(Group group) {
    return cohesions[group.slot()];
  }

  /** What each contact with a group adds to the log-likelihood of being in it. */
  double affinity(Group group) {
    return affinities[group.slot()];
  }

  /** What each contact with anyone takes from that, if the group has this share of the volume. */
  double penalty(Group group, double share) {
    return share * between * (contrasts[group.slot()] - 1);
  }
}
