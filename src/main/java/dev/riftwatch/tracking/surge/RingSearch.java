package dev.riftwatch.tracking.surge;

import dev.riftwatch.community.Partition;
import dev.riftwatch.event.Surge;
import dev.riftwatch.graph.Graph;
import dev.riftwatch.graph.GraphBuilder;
import dev.riftwatch.graph.GraphChange;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * Looks for members who seldom met before and now talk densely among themselves.
 *
 * <p>It keeps the unusual contacts that close a triangle, and finds the strongest ring in each
 * connected piece of them by {@link Peeling}.
 */
final class RingSearch {
  private static final int FEWEST_MEMBERS = 8;

  private static final int FEWEST_PARTNERS = 3;

  private static final double LEAST_STRENGTH = 2;

  private final GraphChange change;
  private final int nodeCount;

  private RingSearch(GraphChange change, int nodeCount) {
    this.change = change;
    this.nodeCount = nodeCount;
  }

  static List<Suspect> in(GraphChange change, Expectation expectation, int nodeCount) {
    RingSearch search = new RingSearch(change, nodeCount);
    // Triangles are rare and cheap to find, so few members' pasts have to be read.
    IntList edges = search.closed(expectation.unusual(search.closed(expectation.contacts())));
    return search.pieces(edges).stream()
        .map(search::densest)
        .flatMap(Optional::stream)
        .filter(ring -> !isCoreOfNewcomers(ring, expectation))
        .toList();
  }

  /** Whether a ring is just the busiest few of a larger crowd of newcomers, which is a birth. */
  private static boolean isCoreOfNewcomers(Suspect ring, Expectation expectation) {
    int inside = ring.edges().size();
    return expectation.areNewcomers(ring.actors())
        && expectation.contactsWithNewcomers(ring.actors()) - 2 * inside > inside;
  }

  /** The contacts that close a triangle of members with enough partners. */
  private IntList closed(IntList edges) {
    return amongBusy(Triangles.among(amongBusy(amongBusy(edges)), change, nodeCount));
  }

  private IntList amongBusy(IntList edges) {
    int[] degrees = new int[edges.isEmpty() ? 0 : nodeCount];
    edges.forEach(
        edge -> {
          degrees[change.lowEnd(edge)]++;
          degrees[change.highEnd(edge)]++;
        });
    return Edges.those(
        edges,
        e -> Math.min(degrees[change.lowEnd(e)], degrees[change.highEnd(e)]) >= FEWEST_PARTNERS);
  }

  private Graph graphOf(IntList edges) {
    GraphBuilder builder = new GraphBuilder();
    edges.forEach(edge -> builder.add(change.lowEnd(edge), change.highEnd(edge)));
    return builder.build();
  }

  private Collection<IntList> pieces(IntList edges) {
    Graph graph = graphOf(edges);
    Partition pieces = Partition.connectedPieces(graph, new int[graph.nodeCount()]);
    return Edges.by(edges, edge -> pieces.communityOf(change.lowEnd(edge))).values();
  }

  private Optional<Suspect> densest(IntList edges) {
    IntList nodes = ends(edges);
    if (nodes.size() < FEWEST_MEMBERS) {
      return Optional.empty();
    }
    int[] sorted = nodes.toIntArray();
    GraphBuilder builder = new GraphBuilder();
    edges.forEach(
        e ->
            builder.add(
                Arrays.binarySearch(sorted, change.lowEnd(e)),
                Arrays.binarySearch(sorted, change.highEnd(e))));
    Peeling peeling = Peeling.of(builder.build());
    IntList members = IntArrayList.toList(peeling.members().intStream().map(nodes::getInt));
    IntSet ring = new IntOpenHashSet(members);
    IntList inside =
        Edges.those(
            edges, e -> ring.contains(change.lowEnd(e)) && ring.contains(change.highEnd(e)));
    return members.size() < FEWEST_MEMBERS || peeling.strength() < LEAST_STRENGTH
        ? Optional.empty()
        : Optional.of(new Suspect(Surge.Kind.RING, members, members, inside, peeling.strength()));
  }

  private IntList ends(IntList edges) {
    IntList ends = Edges.nodes(edges, change::lowEnd);
    ends.addAll(Edges.nodes(edges, change::highEnd));
    return Edges.nodes(ends, node -> node);
  }
}
