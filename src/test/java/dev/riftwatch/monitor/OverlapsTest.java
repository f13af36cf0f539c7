package dev.riftwatch.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.riftwatch.event.Overlap;
import dev.riftwatch.event.Result;
import dev.riftwatch.event.Tie;
import dev.riftwatch.event.Windowing;
import dev.riftwatch.graph.LiveGraph;
import dev.riftwatch.graph.Workers;
import dev.riftwatch.json.RecordJson;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class OverlapsTest {
  private static final MonitorSettings SETTINGS =
      MonitorSettings.builder(new Windowing(1000, 1000)).overlapping(true).bridges(0).build();

  /** Tumbling windows through a monitor, which may be restored from its state before each. */
  private static final class Feed {
    private final MemoryState state = new MemoryState();
    private GraphMonitor monitor = new GraphMonitor("g", SETTINGS, Workers.SERIAL);
    private List<Tie> window = List.of();
    private long end;

    /** The next window's overlap record, or null. */
    Overlap close(List<Tie> ties) {
      stage(monitor.edges(), window, -1);
      stage(monitor.edges(), ties, 1);
      window = ties;
      end += 1000;
      List<Result> records = new ArrayList<>();
      monitor.close(end, records::add);
      monitor.save(state);
      return records.stream()
          .map(Result::finding)
          .filter(Overlap.class::isInstance)
          .map(Overlap.class::cast)
          .findAny()
          .orElse(null);
    }

    void restore(Workers workers) {
      monitor =
          GraphMonitor.restore(
              "g",
              SETTINGS,
              workers,
              state,
              (live, staged) -> {
                stage(live, window, 1);
                staged.accept(0);
              });
    }

    private static void stage(LiveGraph live, List<Tie> ties, int sign) {
      ties.forEach(tie -> live.add(tie.source(), tie.target(), sign));
    }
  }

  /** Ties within each range of node numbers, given as from and to. */
  private static List<Tie> circles(Random random, double chance, int... ranges) {
    List<Tie> ties = new ArrayList<>();
    for (int i = 0; i < ranges.length; i += 2) {
      for (int node = ranges[i]; node < ranges[i + 1]; node++) {
        for (int other = ranges[i]; other < node; other++) {
          if (random.nextDouble() < chance) {
            ties.add(new Tie("n" + node, "n" + other));
          }
        }
      }
    }
    return ties;
  }

  @Test
  void followsWhoIsInTwoCommunities() {
    Random random = new Random(1);
    Feed feed = new Feed();
    for (int window = 0; window < 8; window++) {
      Overlap overlap = feed.close(circles(random, 0.6, 0, 32, 30, 60));
      assertThat(overlap.members())
          .allMatch(member -> member.communities().size() == 2)
          .extracting(Overlap.Member::node)
          .containsExactlyInAnyOrder("n30", "n31");
    }

    assertThat(feed.close(circles(random, 0.6, 0, 30, 30, 60)).count()).isZero();
  }

  @Test
  void thePartsOfASplitDoNotOverlap() {
    Random random = new Random(2);
    Feed feed = new Feed();
    for (int window = 0; window < 8; window++) {
      int[] ranges = window < 4 ? new int[] {0, 40, 40, 70} : new int[] {0, 22, 22, 40, 40, 70};
      assertThat(feed.close(circles(random, 0.9, ranges)).count()).isZero();
    }
  }

  @Test
  void aRestoreOnOtherThreadsChangesNothing() {
    Random random = new Random(3);
    Feed steady = new Feed();
    Feed restored = new Feed();
    int listed = 0;
    try (Workers workers = new Workers(3)) {
      for (int window = 0; window < 20; window++) {
        int shift = 3 * window;
        List<Tie> ties = circles(random, 0.3, shift, 70, 60, 110, 100, 200 - shift);
        Overlap expected = steady.close(ties);
        restored.restore(workers);
        assertThat(restored.close(ties)).isEqualTo(expected);
        listed += expected.count();
      }
    }
    assertThat(listed).isGreaterThan(100);
  }

  @Test
  void anEmptyWindowHasNoRecordAndKeepsNoState() {
    Feed feed = new Feed();
    feed.close(circles(new Random(4), 1, 0, 10));
    assertThat(feed.state.get("overlap")).isNotNull();

    assertThat(feed.close(List.of())).isNull();
    assertThat(feed.state.get("overlap")).isNull();
  }

  @Test
  void longNamesShortenTheListButNotTheCount() {
    var widest = new Overlap.Affiliation(Long.MAX_VALUE, -Double.MIN_NORMAL);
    var member = new Overlap.Member("\u0001".repeat(1024), Collections.nCopies(50, widest));

    Overlap overlap = RecordSize.fit(new Overlap(1000, Collections.nCopies(1000, member)));

    assertThat(overlap.members()).isNotEmpty().hasSizeLessThan(overlap.count());
    assertThat(RecordJson.write(overlap)).hasSizeLessThan(1_000_000);
  }
}
