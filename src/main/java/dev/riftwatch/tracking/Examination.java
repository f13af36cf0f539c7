package dev.riftwatch.tracking;

import dev.riftwatch.graph.Workers;
import dev.riftwatch.tracking.detect.Cut;
import dev.riftwatch.tracking.detect.Direction;
import dev.riftwatch.tracking.detect.SplitDetector;
import dev.riftwatch.tracking.lifecycle.Decisions;
import dev.riftwatch.tracking.memory.Periods;
import dev.riftwatch.tracking.memory.Sampler;
import dev.riftwatch.tracking.partition.Group;
import dev.riftwatch.tracking.partition.Groups;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tests the communities for changes, and carries out what the tests decide. Splits come first, so a
 * bloc that changes sides can leave one community and join another in the same window.
 */
final class Examination {

  /** A merge so far: its groups, each one's members before it, and the last join's evidence. */
  private record Merge(List<Group> groups, List<IntList> parts, Cut cut) {}

  private final Groups groups;
  private final Periods periods;
  private final List<Detectors> detectors;
  private final Workers workers;

  Examination(Groups groups, Periods periods, List<Detectors> detectors, Workers workers) {
    this.groups = groups;
    this.periods = periods;
    this.detectors = detectors;
    this.workers = workers;
  }

  /**
   * Examines these communities, and returns those that are mixing but have not merged.
   *
   * @param hushed communities too quiet in this slide to speak for their members
   * @param isOutgoing whether enough of a community's contacts in this slide left it for a merge
   */
  List<Neighbours> run(
      List<Group> due, Set<Group> hushed, Predicate<Group> isOutgoing, Decisions decisions) {
    int communities = groups.announced().size();
    List<SplitDetector.Decision> insides =
        workers.map(due, (worker, g) -> detectors.get(worker).splits().examine(g, communities));
    Set<Group> examined = new LinkedHashSet<>(due);
    for (int i = 0; i < due.size(); i++) {
      examined.addAll(apply(due.get(i), insides.get(i), decisions));
    }
    groups.refresh();
    List<Neighbours> near =
        neighbours(examined, hushed, g -> decisions.involves(g) || isOutgoing.test(g));
    List<Optional<Cut>> rises =
        workers.map(near, (worker, pair) -> rise(worker, pair, communities));
    Map<Group, Merge> merges = new LinkedHashMap<>();
    IntStream.range(0, near.size())
        .filter(i -> rises.get(i).isPresent())
        .boxed()
        .sorted(Comparator.comparingDouble(i -> rises.get(i).orElseThrow().pValue()))
        .forEach(i -> merge(near.get(i), merges, communities));
    merges.values().stream().distinct().forEach(merge -> decisions.merge(completed(merge)));
    return near.stream()
        .filter(pair -> !decisions.involves(pair.community()) && !decisions.involves(pair.other()))
        .filter(pair -> detectors.get(0).merges().areMixing(pair.community(), pair.other()))
        .toList();
  }

  /** Carries out a decision, and returns the parts that have split off. */
  private List<Group> apply(Group community, SplitDetector.Decision decision, Decisions decisions) {
    groups.markExamined(community, decision.strain(), decision.hasSides());
    decision.warning().ifPresent(sides -> decisions.strain(community, sides));
    // A merge needs parts that have been announced, so hidden sides are told apart first.
    decision.hidden().ifPresent(sides -> decisions.birth(groups.detach(sides.smallest())));
    if (decision.split().isEmpty()) {
      return List.of();
    }
    Cut cut = decision.split().get();
    List<Group> parts = groups.split(community, cut.parts(), cut.since(periods));
    decisions.split(new Decisions.Regrouping(parts, cut.parts(), Optional.of(cut)));
    return parts;
  }

  private List<Neighbours> neighbours(
      Set<Group> examined, Set<Group> hushed, Predicate<Group> isOutgoing) {
    List<Group> listed = examined.stream().filter(isOutgoing).toList();
    List<List<Group>> candidates =
        workers.map(listed, (worker, group) -> detectors.get(worker).merges().candidates(group));
    Set<Neighbours> pairs = new LinkedHashSet<>();
    for (int i = 0; i < listed.size(); i++) {
      for (Group other : candidates.get(i)) {
        boolean isCommunity =
            examined.contains(other) || (other.isAnnounced() && !hushed.contains(other));
        if (isCommunity && !pairs.contains(new Neighbours(other, listed.get(i)))) {
          pairs.add(new Neighbours(listed.get(i), other));
        }
      }
    }
    return List.copyOf(pairs);
  }

  private Optional<Cut> rise(int worker, Neighbours pair, int communities) {
    return detectors.get(worker).merges().examine(pair.community(), pair.other(), communities);
  }

  /** Joins two communities, or the merges that they are already in, if those pass the test too. */
  private void merge(Neighbours pair, Map<Group, Merge> merges, int communities) {
    List<Group> hosts = groupsWith(pair.community(), merges);
    List<Group> guests = groupsWith(pair.other(), merges);
    Neighbours heads = new Neighbours(hosts.get(0), guests.get(0));
    Optional<Cut> rise = hosts.equals(guests) ? Optional.empty() : rise(0, heads, communities);
    if (rise.isPresent()) {
      List<IntList> parts = new ArrayList<>(partsOf(heads.community(), merges));
      parts.addAll(partsOf(heads.other(), merges));
      Merge merge =
          new Merge(Stream.concat(hosts.stream(), guests.stream()).toList(), parts, rise.get());
      merge.groups.forEach(group -> merges.put(group, merge));
      groups.merge(heads.community(), heads.other(), rise.get().since(periods));
      groups.refresh();
    }
  }

  private static List<Group> groupsWith(Group group, Map<Group, Merge> merges) {
    Merge merge = merges.get(group);
    return merge == null ? List.of(group) : merge.groups;
  }

  private static List<IntList> partsOf(Group group, Map<Group, Merge> merges) {
    Merge merge = merges.get(group);
    return merge == null ? List.of(group.members()) : merge.parts;
  }

  private Decisions.Regrouping completed(Merge merge) {
    Sampler sampler = detectors.get(0).sampler();
    Cut cut =
        merge.parts.size() == 2
            ? merge.cut
            : merge.cut.redrawn(merge.parts, Direction.TOGETHER, sampler, periods.count());
    return new Decisions.Regrouping(merge.groups, merge.parts, Optional.of(cut));
  }
}
