package dev.riftwatch.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.riftwatch.event.EdgeEvent;
import dev.riftwatch.event.Op;
import dev.riftwatch.graph.Graph;
import dev.riftwatch.graph.LiveGraph;
import dev.riftwatch.graph.NodeNames;
import dev.riftwatch.graph.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EventLogTest {
  /** Numbers and what only looks like them, and names that share long starts. */
  private static final List<IntFunction<String>> NAMES =
      List.of(
          i -> "" + i,
          i -> "0" + i,
          i -> "" + (99_999_980 + i),
          i -> "https://example.org/people/" + i,
          i -> "a" + "\0".repeat(i % 15),
          i -> "é😀".repeat(1 + i % 5) + i);

  @ParameterizedTest
  @CsvSource({"1, 0, 0", "1, 40, 0", "2, 20000, 0", "2, 70000, 0.3", "1, 9000, 0.001"})
  void givesTheGraphThatALiveOneBecomes(int threads, int count, double weightedShare) {
    Random random = new Random(count);
    EventLog log = new EventLog();
    LiveGraph expected = new LiveGraph();
    try (Workers workers = new Workers(threads)) {
      BatchRelay<EdgeEvent> relay = new BatchRelay<>(log::addAll, workers);
      for (int i = 0; i < count; i++) {
        String source = name(random);
        String target = name(random);
        double weight = random.nextDouble() < weightedShare ? random.nextInt(1, 30) / 10.0 : 1;
        if (!source.equals(target)) {
          relay.accept(new EdgeEvent(EdgeEvent.DEFAULT_GRAPH, Op.ADD, source, target, i, weight));
          if (!source.endsWith("7") && !target.endsWith("7")) {
            expected.add(source, target, weight);
          }
        }
      }
      Stream.generate(() -> name(random))
          .limit(20_000)
          .filter(name -> name.endsWith("7"))
          .forEach(
              name ->
                  relay.accept(
                      new EdgeEvent(EdgeEvent.DEFAULT_GRAPH, Op.REMOVE_NODE, name, "", count, 1)));
      relay.finish();
    }
    expected.commit();
    GraphWithNames found = log.toGraph();

    assertThat(rows(found.graph(), found.names()))
        .isEqualTo(rows(expected.graph(), expected.names()));
    for (int node = 0; node < found.graph().nodeCount(); node++) {
      assertThat(found.names().find(found.names().name(node))).isEqualTo(node);
    }
    assertThat(found.names().find("7")).isNegative();
  }

  @Test
  void aFailureOnAnotherThreadIsNotLost() {
    try (Workers workers = new Workers(2)) {
      BatchRelay<Integer> relay =
          new BatchRelay<>(batch -> Objects.checkIndex(batch.size(), 4096), workers);
      IntStream.range(0, 4100).forEach(relay::accept);
      assertThatThrownBy(relay::finish).isInstanceOf(IndexOutOfBoundsException.class);
    }
  }

  private static String name(Random random) {
    return NAMES.get(random.nextInt(NAMES.size())).apply(random.nextInt(60));
  }

  private static List<String> rows(Graph graph, NodeNames names) {
    List<String> rows = new ArrayList<>();
    for (int node = 0; node < graph.nodeCount(); node++) {
      var arcs = IntStream.range(graph.firstArc(node), graph.endArc(node));
      rows.add(
          names.name(node)
              + arcs.mapToObj(arc -> graph.target(arc) + "=" + graph.weight(arc)).toList());
    }
    return rows;
  }
}
