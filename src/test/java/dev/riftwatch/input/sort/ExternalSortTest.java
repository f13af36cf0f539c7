package dev.riftwatch.input.sort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.riftwatch.event.EdgeEvent;
import dev.riftwatch.event.Op;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExternalSortTest {
  @ParameterizedTest
  @CsvSource({
    "1, 300, 50",
    "5000, 5000, 50",
    "5000, 5000, 0",
    "200000, 5000, 100000",
    "5000, 0, 0"
  })
  void agreesWithAStableSortInMemory(int chunkBytes, int count, int disorder) {
    Random random = new Random(chunkBytes);
    List<EdgeEvent> events = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      events.add(
          new EdgeEvent(
              random.nextBoolean() ? EdgeEvent.DEFAULT_GRAPH : "g".repeat(random.nextInt(1, 1025)),
              List.of(Op.values()).get(random.nextInt(4)),
              "é".repeat(random.nextInt(513)),
              Integer.toString(i),
              i / 10 - random.nextInt(disorder + 1),
              random.nextBoolean() ? 1 : random.nextDouble()));
    }
    try (ExternalSort sort = new ExternalSort(chunkBytes)) {
      events.forEach(sort::add);
      sort.flush();
      events.sort(Comparator.comparingLong(EdgeEvent::time));
      for (int pass = 0; pass < 2; pass++) {
        List<EdgeEvent> sorted = new ArrayList<>();
        sort.iterator().forEachRemaining(sorted::add);
        assertThat(sorted).isEqualTo(events);
      }
    }
  }
}
