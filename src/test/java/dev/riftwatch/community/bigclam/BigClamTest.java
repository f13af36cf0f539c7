package dev.riftwatch.community.bigclam;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.riftwatch.graph.Graph;
import dev.riftwatch.graph.GraphBuilder;
import dev.riftwatch.graph.NamedGraph;
import dev.riftwatch.graph.Workers;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BigClamTest {
  private static final BigClam SERIAL = new BigClam(1, Workers.SERIAL);

  @Test
  void recoversPlantedCommunitiesWithAndWithoutTheirNumber() {
    Planted planted = Planted.of(10_000, 100, 100_000);

    Cover given = SERIAL.find(planted.graph(), 100);

    assertThat(given.communities()).hasSize(100);
    assertThat(planted.score(given)).isGreaterThan(0.95);
    assertThat(planted.score(SERIAL.find(planted.graph()))).isGreaterThan(0.90);
  }

  @Test
  void threadsChangeNothing() {
    Graph graph = Planted.of(3000, 30, 24_000).graph();

    try (Workers workers = new Workers(3)) {
      assertThat(new BigClam(1, workers).find(graph)).isEqualTo(SERIAL.find(graph));
    }
  }

  @Test
  void strengthsGiveBackTheChanceOfATie() {
    Random random = new Random(5);
    GraphBuilder builder = new GraphBuilder();
    for (int node = 0; node < 400; node++) {
      for (int other = node / 200 * 200; other < node; other++) {
        if (random.nextDouble() < (node < 200 ? 0.2 : 0.6)) {
          builder.add(node, other);
        }
      }
    }

    List<List<Cover.Member>> found = SERIAL.find(builder.build(), 2).communities();

    for (int i = 0; i < 2; i++) {
      double mean = found.get(i).stream().mapToDouble(Cover.Member::strength).average().orElse(0);
      assertThat(1 - Math.exp(-mean * mean)).isCloseTo(i == 0 ? 0.2 : 0.6, withinPercentage(10));
    }
  }

  @Test
  void aHubJoinsOnlySoManyCommunities() {
    GraphBuilder builder = new GraphBuilder();
    for (int node = 0; node < 1200; node++) {
      builder.add(1200, node);
      for (int other = node / 6 * 6; other < node; other++) {
        builder.add(node, other);
      }
    }

    List<BitSet> found = Planted.members(SERIAL.find(builder.build(), 200));

    assertThat(found).hasSize(200).filteredOn(members -> members.get(1200)).hasSize(64);
  }

  @Test
  void weightsAreIgnored() {
    assertThat(SERIAL.find(NamedGraph.of("ab bc ca de ef fd cd=90").graph(), 2))
        .isEqualTo(SERIAL.find(NamedGraph.of(NamedGraph.TRIANGLES).graph(), 2));
  }

  @Test
  void anyGraphGivesASoundCover() {
    Random random = new Random(2);
    for (int round = 0; round < 200; round++) {
      int nodes = 2 + random.nextInt(20);
      GraphBuilder builder = new GraphBuilder();
      for (int edges = 1 + random.nextInt(3 * nodes); edges > 0; edges--) {
        int node = random.nextInt(nodes);
        builder.add(node, (node + 1 + random.nextInt(nodes - 1)) % nodes);
      }
      Graph graph = builder.build();

      Cover cover = round % 4 == 0 ? SERIAL.find(graph) : SERIAL.find(graph, 1 + round % 9);

      assertThat(Planted.members(cover)).isNotEmpty().doesNotHaveDuplicates();
      List<Cover.Member> all = cover.communities().stream().flatMap(List::stream).toList();
      assertThat(all).allMatch(member -> member.strength() > 0 && member.strength() <= 2);
      Set<Integer> assigned = all.stream().map(Cover.Member::node).collect(toSet());
      assertThat(cover.unassigned())
          .isEqualTo(
              IntStream.of(graph.presentNodes())
                  .filter(n -> !assigned.contains(n))
                  .boxed()
                  .toList());
    }
  }

  @Test
  void theShortCutToAProbabilityIsAccurate() {
    for (double x = 1e-12; x < 10; x *= 1.3) {
      assertThat(RowAscent.tieProbability(x)).isCloseTo(-Math.expm1(-x), withinPercentage(1e-4));
    }
  }
}
