package dev.riftwatch.centrality;

import static dev.riftwatch.graph.Workers.SERIAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.riftwatch.event.Bridges;
import dev.riftwatch.event.Bridges.Bridge;
import dev.riftwatch.event.Bridges.Broker;
import dev.riftwatch.graph.Graph;
import dev.riftwatch.graph.GraphBuilder;
import dev.riftwatch.graph.LiveGraph;
import dev.riftwatch.graph.NamedGraph;
import dev.riftwatch.graph.NodeNames;
import dev.riftwatch.graph.SampleGraphs;
import dev.riftwatch.graph.Workers;
import java.util.List;
import java.util.Random;
import java.util.function.IntToLongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BridgeFinderTest {
  @Test
  void listsOnlyEdgesBetweenCommunitiesAndNodesAboveZero() {
    NamedGraph named = NamedGraph.of("ab bc ca de ef fd dc=2.5");
    assertThat(BridgeFinder.find(named.graph(), named.names(), node -> 7 + node / 3, 20, 1, SERIAL))
        .isEqualTo(
            new Bridges(
                true,
                List.of(new Bridge("c", "d", 7, 8, 2.5, 9, 0)),
                List.of(new Broker("c", 7, 6), new Broker("d", 8, 6))));
  }

  @Test
  void tiesGoByNameAndNotByNumber() {
    LiveGraph ring = new LiveGraph();
    for (String edge : "fg ef de cd bc ab ga".split(" ", -1)) {
      ring.add(edge.substring(0, 1), edge.substring(1), 1);
      ring.commit();
    }
    Bridges found = BridgeFinder.find(ring.graph(), ring.names(), node -> node, 3, 1, SERIAL);
    assertThat(found.edges())
        .extracting(edge -> edge.source() + edge.target())
        .containsExactly("ab", "ag", "bc");
    assertThat(found.brokers()).extracting(Broker::node).containsExactly("a", "b", "c");
  }

  @Test
  void anEmptyGraphOrACountOfZeroListsNothing() {
    Bridges nothing = new Bridges(true, List.of(), List.of());
    NamedGraph named = NamedGraph.of(NamedGraph.TRIANGLES);
    assertThat(BridgeFinder.find(named.graph(), named.names(), node -> node, 0, 1, SERIAL))
        .isEqualTo(nothing);
    assertThat(
            BridgeFinder.find(
                new GraphBuilder().build(), new NodeNames(), node -> node, 5, 1, SERIAL))
        .isEqualTo(nothing);
  }

  /** Hardly any random pair has a path at all, let alone over the bridge. */
  @Test
  void oneBridgeAmongThousandsOfSeparateGroupsIsFound() {
    GraphBuilder cliques = new GraphBuilder().add(0, 40);
    for (int node = 0; node < 2_000 * 40; node++) {
      for (int other = node / 40 * 40; other < node; other++) {
        cliques.add(node, other);
      }
    }
    LiveGraph live = SampleGraphs.live(cliques.build());

    Bridges found = BridgeFinder.find(live.graph(), live.names(), node -> node / 40, 5, 1, SERIAL);

    assertThat(found.edges()).extracting(Bridge::betweenness).containsExactly(1_600.0);
    assertThat(found.brokers()).extracting(Broker::betweenness).containsExactly(1_560.0, 1_560.0);
  }

  @Test
  void brokersAreFoundWhereThereIsNoBridge() {
    LiveGraph live = SampleGraphs.live(SampleGraphs.planted(3, 80, 100, 10, 0.01));
    Graph graph = live.graph();
    Betweenness truth = Betweenness.exact(graph, SERIAL);
    Bridges best = BridgeFinder.rank(graph, live.names(), node -> 0, 20, truth);

    Bridges found = BridgeFinder.find(graph, live.names(), node -> 0, 20, 1, SERIAL);

    assertThat(trueTotal(found.brokers(), truth, live.names()))
        .isGreaterThan(0.9 * trueTotal(best.brokers(), truth, live.names()));
  }

  /** Little mixing makes bottlenecks; with much, there are none and the leaders are close. */
  @ParameterizedTest
  @ValueSource(doubles = {0.005, 0.3})
  void estimatesFindNearlyTheTrueLeadersAtAnyThreadCount(double mixing) {
    LiveGraph live = SampleGraphs.live(SampleGraphs.planted(3, 80, 100, 10, mixing));
    assertEstimatesWell(live, node -> node / 100);
  }

  /** Any two people are a hub or two apart, so a search for one pair reads much of the graph. */
  @Test
  void likesOfAFewPopularItemsAreEstimatedToo() {
    Random random = new Random(1);
    GraphBuilder likes = new GraphBuilder();
    for (int like = 0; like < 30_000; like++) {
      likes.add((int) Math.pow(200, random.nextDouble()), 200 + random.nextInt(3_000));
    }
    assertEstimatesWell(SampleGraphs.live(likes.build()), node -> node % 7);
  }

  /** Too few pairs have an end in it for a sample to notice, and its ends have low degrees. */
  @Test
  void findsTheFewTiesOfASmallRemoteCommunity() {
    GraphBuilder ties = new GraphBuilder();
    SampleGraphs.planted(3, 300, 100, 10, 0.3).forEachEdge((low, high, arc) -> ties.add(low, high));
    for (int member = 0; member < 30; member++) {
      ties.add(30_000 + member, 30_000 + (member + 1) % 30)
          .add(30_000 + member, 30_000 + (member + 7) % 30);
    }
    ties.add(30_000, 5).add(30_010, 1_005).add(30_020, 2_005);
    LiveGraph live = SampleGraphs.live(ties.build());

    for (int seed = 1; seed <= 3; seed++) {
      Bridges found =
          BridgeFinder.find(live.graph(), live.names(), node -> node / 100, 3, seed, SERIAL);
      assertThat(found.edges())
          .allSatisfy(
              bridge -> {
                assertThat(bridge.targetCommunity()).isEqualTo(300);
                assertThat(bridge.betweenness()).isCloseTo(30 * 30_000 / 3.0, withinPercentage(40));
              })
          .hasSize(3);
    }
  }

  private static void assertEstimatesWell(LiveGraph live, IntToLongFunction groups) {
    Graph graph = live.graph();
    NodeNames names = live.names();
    Betweenness truth = Betweenness.exact(graph, SERIAL);
    Bridges best = BridgeFinder.rank(graph, names, groups, 20, truth);

    Bridges found = BridgeFinder.find(graph, names, groups, 20, 1, SERIAL);

    assertThat(found.exact()).isFalse();
    assertThat(
            found.edges().stream()
                .mapToDouble(e -> truth.ofEdge(names.find(e.source()), names.find(e.target())))
                .sum())
        .isGreaterThan(0.9 * best.edges().stream().mapToDouble(Bridge::betweenness).sum());
    assertThat(trueTotal(found.brokers(), truth, names))
        .isGreaterThan(0.9 * best.brokers().stream().mapToDouble(Broker::betweenness).sum());
    for (int threads : new int[] {2, 5}) {
      try (Workers workers = new Workers(threads)) {
        assertThat(BridgeFinder.find(SampleGraphs.scattered(graph), names, groups, 20, 1, workers))
            .isEqualTo(found);
      }
    }
  }

  private static double trueTotal(List<Broker> brokers, Betweenness truth, NodeNames names) {
    return brokers.stream().mapToDouble(broker -> truth.ofNode(names.find(broker.node()))).sum();
  }
}
