package dev.riftwatch.centrality;

import static dev.riftwatch.graph.Workers.SERIAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.riftwatch.graph.Graph;
import dev.riftwatch.graph.GraphBuilder;
import dev.riftwatch.graph.SampleGraphs;
import org.junit.jupiter.api.Test;

class PairSearchTest {
  @Test
  void allPairsTogetherGiveTheExactScores() {
    for (int seed = 0; seed < 300; seed++) {
      Graph graph = SampleGraphs.random(seed, 30);
      Core core = new Core(graph);
      Flows flows = Flows.ofPairs(core, 1_000);
      PairSearch search = new PairSearch(core, flows);
      for (int source : core.nodesByMass()) {
        for (int target : core.nodesByMass()) {
          search.run(source, target);
        }
      }

      Betweenness found = new Betweenness(core, flows, 0.5, true);

      Betweenness exact = Betweenness.exact(graph, SERIAL);
      graph.forEachEdge(
          (low, high, arc) -> {
            assertThat(found.ofEdge(low, high)).isCloseTo(exact.ofEdge(low, high), within(1e-6));
            assertThat(found.ofNode(low)).isCloseTo(exact.ofNode(low), within(1e-6));
          });
    }
  }

  /** Each diamond doubles the number of paths, to far more than a double holds. */
  @Test
  void aChainOfThreeThousandDiamondsSharesItsFlowEvenly() {
    int last = 3 * 3_000;
    GraphBuilder chain = new GraphBuilder();
    for (int hub = 0; hub < last; hub += 3) {
      chain.add(hub, hub + 1).add(hub, hub + 2).add(hub + 1, hub + 3).add(hub + 2, hub + 3);
    }
    Core core = new Core(chain.build());
    Flows flows = Flows.ofPairs(core, 1);

    new PairSearch(core, flows).run(0, last);

    for (int node = 1; node < last; node++) {
      assertThat(flows.nodes.sum(node)).isCloseTo(node % 3 == 0 ? 1 : 0.5, within(1e-9));
    }
  }
}
