package dev.riftwatch.tracking.detect;

import dev.riftwatch.tracking.memory.ContactMemory;
import dev.riftwatch.tracking.partition.Group;
import dev.riftwatch.tracking.partition.Groups;
import java.util.Comparator;
import java.util.Optional;

/** Decides which larger group, if any, a loose group is part of. */
public final class Hosts {
  private final Groups groups;
  private final Criteria criteria;
  private final GroupTally tally;
  private final double[] worth;
  private final double resolution;

  public Hosts(ContactMemory memory, Groups groups, Criteria criteria, double resolution) {
    this.groups = groups;
    this.criteria = criteria;
    this.resolution = resolution;
    tally = new GroupTally(memory, groups);
    worth = GroupTally.evenly(memory.periods().count());
  }

  /**
   * The group whose joining with this one adds most to modularity, unless they are unrelated. The
   * gain must be a fair part of the loose group's outside contacts, or a celebrity would join by
   * chance.
   */
  public Optional<Group> of(Group loose) {
    tally.load(loose, worth);
    double least = Vitality.COHESIVE * (tally.total() - tally.with(loose));
    return tally.met().stream()
        .filter(host -> isLarger(host, loose) && gain(loose, host) > least)
        .max(Comparator.comparingDouble(host -> gain(loose, host)))
        .filter(host -> !criteria.areUnrelated(border(loose, host)));
  }

  private static boolean isLarger(Group host, Group loose) {
    return host.isAnnounced()
        || host.volume() > loose.volume()
        || (host.volume() == loose.volume() && host.slot() < loose.slot());
  }

  private double gain(Group loose, Group host) {
    return tally.with(host) - resolution * loose.volume() * host.volume() / groups.volume();
  }

  /** The host is taken to keep to itself, which spares a pass over its members. */
  private Border border(Group loose, Group host) {
    double cross = tally.with(host);
    return new Border(
        loose.size(),
        host.size(),
        tally.with(loose) / 2,
        Math.max(0, host.volume() - cross) / 2,
        cross);
  }
}
