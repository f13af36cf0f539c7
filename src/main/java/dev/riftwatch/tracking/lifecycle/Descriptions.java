package dev.riftwatch.tracking.lifecycle;

import dev.riftwatch.event.Alert;
import dev.riftwatch.event.CommunityChange;
import dev.riftwatch.event.CommunityChange.Change;
import dev.riftwatch.event.CommunityChange.Community;
import dev.riftwatch.event.CommunityChange.Evidence;
import dev.riftwatch.event.Surge;
import dev.riftwatch.event.Tie;
import dev.riftwatch.event.TieSample;
import dev.riftwatch.graph.Graph;
import dev.riftwatch.graph.LiveGraph;
import dev.riftwatch.graph.NodeNames;
import dev.riftwatch.tracking.detect.Cut;
import dev.riftwatch.tracking.detect.Shift;
import dev.riftwatch.tracking.memory.ContactSample;
import dev.riftwatch.tracking.memory.Periods;
import dev.riftwatch.tracking.memory.Sampler;
import dev.riftwatch.tracking.partition.Group;
import dev.riftwatch.tracking.surge.Outbreak;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Fills in one window's records with the names and figures that let a person judge them. */
final class Descriptions {
  private static final int EXAMPLE_TIES = 5;

  private record Ends(int low, int high) {}

  private final LiveGraph live;
  private final Periods periods;
  private final Sampler sampler;
  private final Roster previous;
  private final Roster roster;

  Descriptions(LiveGraph live, Periods periods, Sampler sampler, Roster previous, Roster roster) {
    this.live = live;
    this.periods = periods;
    this.sampler = sampler;
    this.previous = previous;
    this.roster = roster;
  }

  CommunityChange of(Lifecycle.Step step, @Nullable Long revives) {
    List<Community> from = step.from().stream().map(this::describe).toList();
    List<Community> to = step.to().stream().map(this::describe).toList();
    if (step.change() != Change.SPLIT && step.change() != Change.MERGED) {
      boolean hasGrown = step.change() == Change.BORN || step.change() == Change.GREW;
      TieSample sample =
          hasGrown ? sample(List.of(step.to().get(0).members()), Optional.empty()) : null;
      return new CommunityChange(step.change(), from, to, null, null, null, revives, sample);
    }
    IntSet before = members(step.from());
    IntSet after = members(step.to());
    int stayed = (int) before.intStream().filter(after::contains).count();
    Evidence evidence =
        step.cut()
            .map(cut -> evidence(cut, step.change() == Change.SPLIT))
            .orElse(new Evidence(null, 0, 0, 0, 0, null, List.of()));
    List<IntList> sides =
        step.change() == Change.SPLIT ? among(step.to(), before) : among(step.from(), after);
    return new CommunityChange(
        step.change(),
        from,
        to,
        evidence,
        // A visitor can be in two parts, one as last published and one that has just split off.
        from.stream().mapToInt(Community::size).sum() - stayed,
        after.size() - stayed,
        null,
        sample(sides, step.cut()));
  }

  /** The two sides of a strained community, the larger first, and the heaviest ties across. */
  Alert.Strain of(Group community, Cut cut) {
    List<IntList> sides =
        cut.parts().stream()
            .<IntList>map(
                side ->
                    IntArrayList.toList(
                        side.intStream().filter(node -> roster.idOf(node) == community.id())))
            .sorted(Comparator.comparingInt(side -> -side.size()))
            .toList();
    Graph graph = live.graph();
    IntSet other = new IntOpenHashSet(sides.get(1));
    Map<Ends, Double> holding = new LinkedHashMap<>();
    for (int node : sides.get(0)) {
      for (int arc = graph.firstArc(node); arc < graph.endArc(node); arc++) {
        if (other.contains(graph.target(arc))) {
          holding.put(pair(node, graph.target(arc)), graph.weight(arc));
        }
      }
    }
    return new Alert.Strain(
        community.strain().level(),
        sides.stream().map(side -> new Alert.Side(side.size(), roster.topMembers(side))).toList(),
        heaviest(holding),
        sample(sides, Optional.of(cut)));
  }

  /** With no cut to say when a change began, the last window is now. */
  private @Nullable TieSample sample(List<IntList> sides, Optional<Cut> cut) {
    int window = Math.min(periods.inWindow(), periods.count());
    return new TieSampler(live, sampler, sides)
        .draw(periods, cut.map(found -> found.shift().horizon()).orElse(window));
  }

  private static List<IntList> among(List<Lifecycle.Part> parts, IntSet nodes) {
    return parts.stream()
        .<IntList>map(
            part -> IntArrayList.toList(part.members().intStream().filter(nodes::contains)))
        .toList();
  }

  Publication.Surging of(Outbreak outbreak) {
    IntList aimedAt = outbreak.aimedAt();
    Surge.Kind kind = outbreak.kind();
    boolean isAimedAtCommunity = kind == Surge.Kind.RAID || kind == Surge.Kind.FLOOD;
    Community community =
        roster
            .communityOfMost(aimedAt, isAimedAtCommunity ? 1 : aimedAt.size() / 2 + 1)
            .orElse(null);
    Surge surge =
        new Surge(
            kind,
            outbreak.actors().size(),
            outbreak.newcomers(),
            outbreak
                .actors()
                .intStream()
                .limit(Surge.MOST_MEMBERS)
                .mapToObj(live.names()::name)
                .toList(),
            kind == Surge.Kind.PILE_ON ? live.names().name(aimedAt.getInt(0)) : null,
            isAimedAtCommunity && community != null ? community.id() : null,
            outbreak.since(),
            outbreak.weightNow(),
            outbreak.weightExpected());
    IntSet affected = new IntOpenHashSet(Cut.union(List.of(outbreak.actors(), aimedAt)));
    return new Publication.Surging(surge, community, affected.size());
  }

  private Community describe(Lifecycle.Part part) {
    Roster named = part.isPrevious() ? previous : roster;
    return new Community(part.id(), part.size(), named.topMembers(part.members()));
  }

  private static IntSet members(List<Lifecycle.Part> parts) {
    return new IntOpenHashSet(Cut.union(parts.stream().map(Lifecycle.Part::members).toList()));
  }

  private Evidence evidence(Cut cut, boolean apart) {
    Shift shift = cut.shift();
    return new Evidence(
        Instant.ofEpochMilli(periods.start(shift.horizon() - 1)),
        Math.round(shift.expected()),
        Math.round(shift.hits()),
        shift.closenessBefore(),
        shift.closenessNow(),
        cut.pValue(),
        examples(cut, apart));
  }

  /** The pairs across whose contacts have changed most in the direction of the whole. */
  private List<Tie> examples(Cut cut, boolean apart) {
    ContactSample sample = sampler.among(Cut.union(cut.parts()));
    int[] labels = Cut.labels(cut.parts());
    int horizon = cut.shift().horizon();
    double pastWorth = (double) horizon / (sample.periods() - horizon);
    Map<Ends, Double> changes = new LinkedHashMap<>();
    for (int i = 0; i < sample.within(sample.periods()); i++) {
      int first = sample.firsts()[sample.pair(i)];
      int second = sample.seconds()[sample.pair(i)];
      if (labels[first] != labels[second]) {
        double rise = sample.value(i) * (i < sample.within(horizon) ? 1 : -pastWorth);
        Ends pair = pair(sample.nodes().getInt(first), sample.nodes().getInt(second));
        changes.merge(pair, apart ? -rise : rise, Double::sum);
      }
    }
    return heaviest(changes);
  }

  private List<Tie> heaviest(Map<Ends, Double> weights) {
    NodeNames names = live.names();
    return weights.entrySet().stream()
        .filter(entry -> entry.getValue() > 0)
        .sorted(Map.Entry.<Ends, Double>comparingByValue().reversed())
        .limit(EXAMPLE_TIES)
        .map(entry -> new Tie(names.name(entry.getKey().low), names.name(entry.getKey().high)))
        .toList();
  }

  private static Ends pair(int node, int other) {
    return new Ends(Math.min(node, other), Math.max(node, other));
  }
}
