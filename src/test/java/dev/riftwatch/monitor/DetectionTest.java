package dev.riftwatch.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.riftwatch.event.Alert;
import dev.riftwatch.event.Alert.Rule;
import dev.riftwatch.event.CommunityChange;
import dev.riftwatch.event.CommunityChange.Change;
import dev.riftwatch.event.Result;
import dev.riftwatch.event.Snapshot;
import dev.riftwatch.event.WindowSummary;
import dev.riftwatch.event.Windowing;
import dev.riftwatch.synthetic.Scenario;
import dev.riftwatch.synthetic.SocialStream;
import dev.riftwatch.synthetic.Truth;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Generated streams, judged against what was planted in them. */
class DetectionTest {
  private static final Set<Change> SCORED =
      Set.of(Change.SPLIT, Change.MERGED, Change.BORN, Change.DIED);

  /** A change after warm-up, with the members of its parts. */
  private record Found(Change change, long at, List<Set<String>> parts) {}

  private record Run(Ledger ledger, List<Found> found, Truth truth) {}

  private static Scenario society(long seed) {
    return new Scenario().seed(seed).members(1_500, 40, 200).contacts(20).mixing(0.2).churn(0.002);
  }

  private static Scenario eventful(long seed) {
    return society(seed)
        .scatter(Scenario.Change.SPLIT, 3)
        .scatter(Scenario.Change.MERGED, 2)
        .scatter(Scenario.Change.BORN, 1)
        .scatter(Scenario.Change.DIED, 1)
        .slides(40);
  }

  private static Run play(Supplier<Scenario> scenario, int slides) {
    Windowing windowing = new Windowing(slides * Watch.SLIDE, Watch.SLIDE);
    List<Result> records = Playback.of(scenario.get(), Watch.settings(windowing).build());
    long firstEnd = records.get(0).windowEnd().toEpochMilli();
    Ledger ledger = new Ledger();
    List<Found> found = new ArrayList<>();
    Map<Long, Set<String>> before = Map.of();
    for (Result record : records) {
      ledger.accept(record);
      long end = record.windowEnd().toEpochMilli();
      if (record.finding() instanceof WindowSummary) {
        before = ledger.groups();
      } else if (record.finding() instanceof CommunityChange c
          && SCORED.contains(c.change())
          && !windowing.isWarmingUp(firstEnd, end)) {
        boolean ahead = c.to().size() > c.from().size();
        Map<Long, Set<String>> members = ahead ? ledger.groups() : before;
        found.add(
            new Found(
                c.change(),
                end,
                (ahead ? c.to() : c.from()).stream().map(part -> members.get(part.id())).toList()));
      }
    }
    SocialStream stream = new SocialStream(scenario.get().windowing(windowing));
    stream.forEachRemaining(slide -> {});
    return new Run(ledger, found, stream.truth());
  }

  /** Whether most of each part that was found lies in one of the planted parts. */
  private static boolean resembles(Found found, List<? extends Collection<String>> planted) {
    return found.parts.size() == planted.size()
        && found.parts.stream()
            .allMatch(
                part ->
                    planted.stream()
                        .anyMatch(
                            truth ->
                                2 * truth.stream().filter(part::contains).count() > part.size()));
  }

  private static void assertFindsExactlyWhatWasPlanted(Run run, int slides) {
    assertThat(run.found).hasSameSizeAs(run.truth.changes());
    assertThat(run.truth.changes())
        .isNotEmpty()
        .allSatisfy(
            planted ->
                assertThat(run.found)
                    .filteredOn(
                        found ->
                            found.change.name().equals(planted.change().name())
                                && resembles(found, planted.parts()))
                    .singleElement()
                    .satisfies(
                        found ->
                            assertThat(found.at)
                                .isBetween(
                                    planted.begins(),
                                    planted.ends() + (slides + 1) * Watch.SLIDE)));
  }

  @ParameterizedTest
  @CsvSource({
    // mixing, burst, hubs, contacts, slides in a window
    "0.2,1,0,20,5",
    "0.4,1,0,20,5",
    "0.2,5,0,20,5",
    "0.2,1,0.15,24,5",
    "0.2,1,0,10,5",
    "0.2,1,0,20,1",
  })
  void everyPlantedChangeIsFoundOnceAndNothingElse(
      double mixing, double burst, double hubs, int contacts, int slides) {
    assertFindsExactlyWhatWasPlanted(
        play(() -> eventful(11).mixing(mixing).burst(burst).hubs(hubs).contacts(contacts), slides),
        slides);
  }

  @Test
  void aGradualSplitIsWarnedOfFirst() {
    Run run = play(() -> society(12).plant(Scenario.Change.SPLIT, 12, 25).slides(45), 5);

    assertFindsExactlyWhatWasPlanted(run, 5);
    List<Alert> alerts =
        run.ledger.all(Alert.class).stream().filter(a -> a.rule() != Rule.DRIFT).toList();
    assertThat(alerts).extracting(Alert::rule).containsExactly(Rule.STRAIN, Rule.SPLIT);
    assertThat(alerts.get(0).community()).isEqualTo(alerts.get(1).community());
    assertThat(run.ledger.all(Snapshot.class))
        .flatExtracting(Snapshot::communities)
        .filteredOn(community -> community.strain() > 0.4)
        .extracting(Snapshot.Community::id)
        .containsOnly(alerts.get(0).community());
  }

  @Test
  void daysAndNightsAreNoChange() {
    Run run = play(() -> society(13).contacts(30).rhythm(1 / 3.0, 24).slides(72), 5);

    assertThat(run.found).isEmpty();
    assertThat(run.ledger.all(Alert.class)).isEmpty();
    assertThat(run.ledger.all(WindowSummary.class)).allMatch(window -> window.advice() == null);
  }

  @Test
  void aSparseRandomStreamHasNoCommunitiesAndSaysWhy() {
    Run run = play(() -> society(14).mixing(1).contacts(2).slides(15), 5);

    assertThat(run.found).extracting(Found::change).isSubsetOf(Change.DIED);
    WindowSummary last = run.ledger.last(WindowSummary.class);
    assertThat(last.communities()).isZero();
    assertThat(last.advice()).contains("Lengthen the window");
  }

  @Test
  void aLoneCommunityIsOneUntilItSplits() {
    Run run =
        play(
            () ->
                society(15)
                    .members(100, 100, 100)
                    .mixing(0)
                    .plant(Scenario.Change.SPLIT, 15, 1)
                    .slides(25),
            5);

    assertFindsExactlyWhatWasPlanted(run, 5);
    assertThat(run.ledger.last(WindowSummary.class).communities()).isEqualTo(2);
  }
}
