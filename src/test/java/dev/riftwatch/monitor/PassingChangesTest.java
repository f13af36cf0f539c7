package dev.riftwatch.monitor;

import static dev.riftwatch.event.CommunityChange.Change.MERGED;
import static dev.riftwatch.event.CommunityChange.Change.SPLIT;
import static dev.riftwatch.monitor.Traffic.groups;
import static dev.riftwatch.monitor.Traffic.talk;
import static dev.riftwatch.monitor.Watch.SLIDE;
import static dev.riftwatch.monitor.Watch.both;
import static dev.riftwatch.monitor.Watch.settings;
import static org.assertj.core.api.Assertions.assertThat;

import dev.riftwatch.event.Alert;
import dev.riftwatch.event.Tie;
import dev.riftwatch.event.WindowSummary;
import dev.riftwatch.event.Windowing;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What comes and goes by itself, and how the tracker recovers from it. */
class PassingChangesTest {
  private static final List<int[]> CLASSES = groups(8, 24);

  private final Random random = new Random(4);
  private final Traffic traffic = new Traffic(settings(new Windowing(4 * SLIDE, SLIDE)));

  /** The first class works in halves, and a share of its talk is as before. */
  private List<Tie> inHalves(double usualShare) {
    return both(
        talk(random, 14, CLASSES.subList(1, 8)),
        both(
            talk(random, 20 * (1 - usualShare), groups(2, 12)),
            talk(random, 20 * usualShare, groups(1, 24))));
  }

  @Test
  void aCrowdGoesBackToAllItsFormerPartsInOneSplit() {
    traffic.play(16, () -> talk(random, 8, CLASSES));
    traffic.play(
        6, () -> both(talk(random, 8, groups(1, 120)), talk(random, 8, CLASSES.subList(5, 8))));
    assertThat(traffic.ledger.groups()).hasSize(4);
    long end = traffic.now();

    traffic.play(1, () -> talk(random, 2, CLASSES));

    assertThat(traffic.changesAfter(end)).containsExactly(SPLIT);
    assertThat(traffic.ledger.groups().values())
        .containsExactlyInAnyOrderElementsOf(CLASSES.stream().map(Traffic::names).toList());
  }

  @Test
  void workingInHalvesForOneSlideRaisesNoAlert() {
    traffic.play(20, () -> inHalves(1));

    traffic.play(1, () -> inHalves(0.2));
    traffic.play(4, () -> inHalves(1));

    assertThat(traffic.after(0, Alert.class)).isEmpty();
  }

  @Test
  void workingInHalvesForTwoSlidesIsASplit() {
    traffic.play(20, () -> inHalves(1));

    traffic.play(2, () -> inHalves(0.2));

    assertThat(traffic.changesAfter(20 * SLIDE)).containsExactly(SPLIT);
  }

  @Test
  void groupsDrawnOnAThinStartDoNotPageWhenTheyProveToBeOne() {
    List<int[]> parties = groups(2, 200);
    traffic.play(4, () -> talk(random, 0.5, parties));

    traffic.play(12, () -> talk(random, 4, parties));

    assertThat(traffic.changesAfter(0)).doesNotContain(SPLIT, MERGED);
    assertThat(traffic.ledger.last(WindowSummary.class).communities()).isEqualTo(2);
  }
}
