package dev.riftwatch.monitor;

import dev.riftwatch.community.bigclam.Affiliations;
import dev.riftwatch.community.bigclam.Affiliations.Affiliation;
import dev.riftwatch.community.bigclam.BigClam;
import dev.riftwatch.community.bigclam.MembershipRule;
import dev.riftwatch.event.Overlap;
import dev.riftwatch.graph.Graph;
import dev.riftwatch.graph.GraphChange;
import dev.riftwatch.graph.LiveGraph;
import dev.riftwatch.graph.NodeNames;
import dev.riftwatch.graph.Workers;
import dev.riftwatch.state.SavedState;
import dev.riftwatch.state.StatePart;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * Finds the members of several tracked communities, by BigCLAM with a column for each announced
 * community. Each window's fit starts from the last one's.
 */
final class Overlaps {
  /** The most members that a record lists. */
  private static final int MAX_MEMBERS = 1_000;

  /** The ties that a node needs with a community's own members, to belong to it as well. */
  private static final int MIN_TIES = 2;

  /** One window's fit. */
  private static final class WindowFit {
    static final WindowFit EMPTY = new WindowFit(new long[0], new int[0]);

    /** Each column's community, in rising order. */
    final long[] ids;

    /** By node, the column of its tracked community; negative if it has none. */
    final int[] homes;

    final Affiliations matrix;

    WindowFit(long[] ids, int[] homes) {
      this.ids = ids;
      this.homes = homes;
      this.matrix = new Affiliations(homes.length, ids.length);
    }

    long homeId(int node) {
      return node < homes.length && homes[node] >= 0 ? ids[homes[node]] : -1;
    }
  }

  private record SharedMember(int node, List<Affiliation> memberships) {}

  private final BigClam bigClam;
  private final StatePart part = new StatePart("overlap", 1);
  private WindowFit last = WindowFit.EMPTY;

  Overlaps(long seed, Workers workers) {
    bigClam = new BigClam(seed, workers);
  }

  /**
   * The record of the window that was just committed, unless that is empty.
   *
   * @param communityOf a present node's announced community, or a negative number
   */
  Optional<Overlap> update(LiveGraph live, GraphChange change, IntToLongFunction communityOf) {
    Graph graph = live.graph();
    if (graph.edgeCount() == 0) {
      last = WindowFit.EMPTY;
      return Optional.empty();
    }
    WindowFit next = blank(graph, communityOf);
    IntList unsettled = carryOver(graph, next);
    unsettled.addAll(change.touched());
    unsettled.removeIf(node -> node >= graph.nodeCount() || graph.degree(node) == 0);
    bigClam.improve(graph, next.matrix, unsettled);
    last = next;
    return Optional.of(describe(graph, live.names()));
  }

  void save(SavedState state) {
    if (last.homes.length == 0) {
      part.remove(state);
    } else {
      part.save(state, this::write);
    }
  }

  void load(SavedState state) {
    last = part.load(state, Overlaps::read).orElse(last);
  }

  private static WindowFit blank(Graph graph, IntToLongFunction communityOf) {
    long[] byNode =
        IntStream.range(0, graph.nodeCount())
            .mapToLong(node -> graph.degree(node) == 0 ? -1 : communityOf.applyAsLong(node))
            .toArray();
    long[] ids = Arrays.stream(byNode).filter(id -> id >= 0).distinct().sorted().toArray();
    int[] homes = Arrays.stream(byNode).mapToInt(id -> Arrays.binarySearch(ids, id)).toArray();
    return new WindowFit(ids, homes);
  }

  /**
   * Fills the new matrix from the last. Left to itself a column could wander off to explain some
   * other group, so it always starts with its tracked members, and with no stranger to them.
   *
   * @return the nodes whose rows differ from before
   */
  private IntList carryOver(Graph graph, WindowFit next) {
    int[] sizes = new int[next.ids.length];
    Arrays.stream(next.homes).filter(home -> home >= 0).forEach(home -> sizes[home]++);
    IntList changed = new IntArrayList();
    for (int node : graph.presentNodes()) {
      boolean stayed = next.homeId(node) == last.homeId(node) && node < last.homes.length;
      boolean same = stayed;
      int home = next.homes[node];
      boolean needsSeed = home >= 0;
      for (Affiliation before : stayed ? last.matrix.of(node) : List.<Affiliation>of()) {
        int column = Arrays.binarySearch(next.ids, last.ids[before.community()]);
        if (column >= 0 && isAnchored(graph, next, node, column)) {
          next.matrix.add(node, column, before.strength());
          needsSeed &= column != home;
        } else {
          same = false;
        }
      }
      if (needsSeed) {
        next.matrix.seed(graph, node, home, sizes[home]);
      }
      if (needsSeed || !same) {
        changed.add(node);
      }
    }
    return changed;
  }

  private static boolean isAnchored(Graph graph, WindowFit fit, int node, int column) {
    int ties = fit.homes[node] == column ? MIN_TIES : 0;
    for (int arc = graph.firstArc(node); arc < graph.endArc(node) && ties < MIN_TIES; arc++) {
      ties += fit.homes[graph.target(arc)] == column ? 1 : 0;
    }
    return ties == MIN_TIES;
  }

  /** Those whose second community is strongest come first. */
  private Overlap describe(Graph graph, NodeNames names) {
    MembershipRule rule = new MembershipRule(graph, last.matrix);
    List<SharedMember> candidates = new ArrayList<>();
    for (int node : graph.presentNodes()) {
      List<Affiliation> memberships = rule.membershipsOf(node);
      memberships.removeIf(each -> !isAnchored(graph, last, node, each.community()));
      if (memberships.size() > 1) {
        candidates.add(new SharedMember(node, memberships));
      }
    }
    candidates.sort(
        Comparator.<SharedMember>comparingDouble(each -> -each.memberships.get(1).strength())
            .thenComparing(SharedMember::node, names::compare));
    return new Overlap(
        candidates.size(),
        candidates.stream().limit(MAX_MEMBERS).map(each -> member(each, names)).toList());
  }

  private Overlap.Member member(SharedMember candidate, NodeNames names) {
    return new Overlap.Member(
        names.name(candidate.node),
        candidate.memberships.stream()
            .map(each -> new Overlap.Affiliation(last.ids[each.community()], each.strength()))
            .toList());
  }

  private void write(DataOutput out) throws IOException {
    out.writeInt(last.ids.length);
    for (long id : last.ids) {
      out.writeLong(id);
    }
    StatePart.writeInts(out, last.homes, last.homes.length);
    for (int node = 0; node < last.homes.length; node++) {
      List<Affiliation> row = last.matrix.of(node);
      out.writeInt(row.size());
      for (Affiliation each : row) {
        out.writeInt(each.community());
        out.writeFloat((float) each.strength());
      }
    }
  }

  private static WindowFit read(DataInput in) throws IOException {
    long[] ids = new long[in.readInt()];
    for (int column = 0; column < ids.length; column++) {
      ids[column] = in.readLong();
    }
    WindowFit fit = new WindowFit(ids, StatePart.readInts(in));
    for (int node = 0; node < fit.homes.length; node++) {
      for (int cells = in.readInt(); cells > 0; cells--) {
        fit.matrix.add(node, in.readInt(), in.readFloat());
      }
    }
    return fit;
  }
}
