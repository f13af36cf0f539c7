package dev.riftwatch.tracking.surge;

import dev.riftwatch.event.Surge;
import dev.riftwatch.graph.GraphChange;
import dev.riftwatch.tracking.partition.Group;
import dev.riftwatch.tracking.partition.Groups;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * Looks for communities whose members many outsiders, who seldom did before, contact unanswered.
 */
final class RaidSearch {
  private static final int FEWEST_ACTORS = 10;

  /** An outsider acts by contacting this many members, or one if it is new to the graph. */
  private static final int FEWEST_TARGETS = 2;

  /** A group is a further target, or a main origin, if one in so many of the actors make it one. */
  private static final int ONE_IN = 4;

  /** A celebrity has this many times the contacts of the average member. */
  private static final int CELEBRITY = 10;

  private final GraphChange change;
  private final Expectation expectation;
  private final Groups groups;
  private final double celebrity;

  /** The one-way contacts into a group, from another or from a newcomer. */
  private final IntList crossing;

  private RaidSearch(GraphChange change, Expectation expectation, Groups groups) {
    this.change = change;
    this.expectation = expectation;
    this.groups = groups;
    celebrity = CELEBRITY * expectation.usualContacts() * 2 / groups.nodeCount();
    crossing = new IntArrayList();
    IntList oneWay = expectation.oneWay();
    for (int i = 0; i < oneWay.size(); i++) {
      int edge = oneWay.getInt(i);
      if (slotOf(change.lowEnd(edge)) != slotOf(change.highEnd(edge))
          && targetSlot(edge) != Groups.NONE
          && !isCelebrity(change.target(edge))) {
        crossing.add(edge);
      }
    }
  }

  static List<Suspect> in(GraphChange change, Expectation expectation, Groups groups) {
    RaidSearch search = new RaidSearch(change, expectation, groups);
    return Edges.by(expectation.unusual(search.inflows()), search::targetSlot).values().stream()
        .map(search::ofActors)
        .filter(edges -> search.actors(edges).size() >= FEWEST_ACTORS / 2)
        .map(search::widened)
        .filter(edges -> search.actors(edges).size() >= FEWEST_ACTORS)
        .filter(edges -> search.isSpread(edges) && search.isOneSided(edges))
        .map(search::suspect)
        .filter(
            suspect ->
                suspect.kind() == Surge.Kind.FLOOD
                    ? search.isAimed(suspect)
                    : expectation.hasDirections() || search.isBeyondMixing(suspect.edges()))
        .toList();
  }

  /** The contacts into each community that got clearly more from outside than it sent. */
  private IntList inflows() {
    int[] in = new int[groups.slotBound()];
    int[] out = new int[groups.slotBound()];
    crossing.forEach(edge -> in[targetSlot(edge)]++);
    Edges.those(crossing, edge -> sourceSlot(edge) != Groups.NONE)
        .forEach(edge -> out[sourceSlot(edge)]++);
    BitSet flooded = new BitSet();
    for (Group community : groups.announced()) {
      int slot = community.slot();
      flooded.set(slot, in[slot] - out[slot] > 2 * Math.sqrt(in[slot] + out[slot]));
    }
    return Edges.those(crossing, edge -> flooded.get(targetSlot(edge)));
  }

  /** The contacts of those who act. If most come from a few groups, the rest are bystanders. */
  private IntList ofActors(IntList inflow) {
    Int2IntMap sent = Edges.degrees(inflow, change);
    IntList edges =
        Edges.those(
            inflow,
            edge ->
                sourceSlot(edge) == Groups.NONE || sent.get(change.source(edge)) >= FEWEST_TARGETS);
    IntSet origins = common(edges, this::sourceSlot);
    IntList main = Edges.those(edges, edge -> origins.contains(sourceSlot(edge)));
    return 2 * actors(main).size() > actors(edges).size() ? main : edges;
  }

  /** Adds the other groups that the actors aim at, since their target may straddle a border. */
  private IntList widened(IntList edges) {
    BitSet actors = new BitSet();
    edges.forEach(edge -> actors.set(change.source(edge)));
    IntList sent = Edges.those(crossing, edge -> actors.get(change.source(edge)));
    IntSet targets = common(expectation.unusual(sent), this::targetSlot);
    IntList inflow =
        Edges.those(
            crossing,
            edge -> targets.contains(targetSlot(edge)) && !targets.contains(sourceSlot(edge)));
    return ofActors(expectation.unusual(inflow));
  }

  /**
   * Whether the targets send under half as much to the actors' groups. If not, communities are
   * mixing, and the actors merely happened to speak first.
   */
  private boolean isOneSided(IntList edges) {
    IntSet targets = new IntOpenHashSet(Edges.nodes(edges, this::targetSlot));
    IntSet main = common(edges, this::sourceSlot);
    IntList answers =
        Edges.those(
            crossing,
            edge -> targets.contains(sourceSlot(edge)) && main.contains(targetSlot(edge)));
    return 2 * expectation.unusual(answers).size() < edges.size();
  }

  /**
   * Whether the actors' groups have clearly more contacts with the targets than a merge would give
   * them. That tells the two apart in a feed whose directions say nothing.
   */
  private boolean isBeyondMixing(IntList edges) {
    IntSet targets = new IntOpenHashSet(Edges.nodes(edges, this::targetSlot));
    IntSet main = common(edges, this::sourceSlot);
    // By how many of their ends are among the targets.
    double[] contacts = new double[3];
    for (int edge : expectation.contacts()) {
      int low = slotOf(change.lowEnd(edge));
      int high = slotOf(change.highEnd(edge));
      if ((targets.contains(low) || main.contains(low))
          && (targets.contains(high) || main.contains(high))) {
        contacts[(targets.contains(low) ? 1 : 0) + (targets.contains(high) ? 1 : 0)]++;
      }
    }
    double wellMixed = 2 * Math.sqrt(contacts[0] * contacts[2]);
    return contacts[1] - wellMixed > 3 * Math.sqrt(contacts[0] + contacts[1] + contacts[2]);
  }

  /** Whether no one target takes half of the contacts, which would be a pile-on. */
  private boolean isSpread(IntList edges) {
    return Edges.by(edges, change::target).values().stream()
        .allMatch(e -> 2 * e.size() < edges.size());
  }

  /** A celebrity's audience has not come for the community. */
  private boolean isCelebrity(int node) {
    return expectation.usualContacts(node) > celebrity;
  }

  /** Whether newcomers have come for the target, and do not just meet it as they meet everyone. */
  private boolean isAimed(Suspect flood) {
    return 2 * flood.edges().size() > expectation.contactsOf(flood.actors());
  }

  /** The keys that a fair share of the actors have a contact under. */
  private IntSet common(IntList edges, IntUnaryOperator key) {
    int actors = actors(edges).size();
    IntSet keys = new IntOpenHashSet();
    Edges.by(edges, key)
        .forEach(
            (value, some) -> {
              if (ONE_IN * actors(some).size() >= actors) {
                keys.add(value.intValue());
              }
            });
    return keys;
  }

  private Suspect suspect(IntList edges) {
    IntList actors = actors(edges);
    IntList targets = new IntArrayList();
    Edges.nodes(edges, this::targetSlot).forEach(slot -> targets.addAll(groups.at(slot).members()));
    return new Suspect(
        expectation.areNewcomers(actors) ? Surge.Kind.FLOOD : Surge.Kind.RAID,
        actors,
        targets,
        edges,
        actors.size());
  }

  private IntList actors(IntList edges) {
    return Edges.nodes(edges, change::source);
  }

  private int sourceSlot(int edge) {
    return slotOf(change.source(edge));
  }

  private int targetSlot(int edge) {
    return slotOf(change.target(edge));
  }

  /** A newcomer has no slot here, wherever it has been put for now. */
  private int slotOf(int node) {
    return expectation.isNewcomer(node) ? Groups.NONE : groups.slots()[node];
  }
}
