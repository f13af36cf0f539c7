package dev.riftwatch.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.riftwatch.drift.DriftDetector;
import dev.riftwatch.event.Alert;
import dev.riftwatch.event.Alert.Severity;
import dev.riftwatch.event.CommunityChange;
import dev.riftwatch.event.CommunityChange.Change;
import dev.riftwatch.event.CommunityChange.Community;
import dev.riftwatch.event.CommunityChange.Evidence;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PagingTest {
  private final Alerts alerts = new Alerts(Paging.DEFAULT);

  @ParameterizedTest
  @CsvSource({
    "300, 200, 1e-9, CRITICAL",
    "495, 5, 1e-9, WARNING",
    "300, 200, 1e-3, WARNING",
    "495, 5, 1e-3, INFO",
    "30, 20, 1e-9, WARNING",
    "4, 4, 1e-3, INFO"
  })
  void aSplitIsAsSevereAsItIsLargeAndSure(int stay, int leave, double pValue, Severity severity) {
    var split =
        new CommunityChange(
            Change.SPLIT,
            List.of(new Community(1, stay + leave, List.of("ann"))),
            List.of(
                new Community(1, stay, List.of("ann")), new Community(2, leave, List.of("bob"))),
            new Evidence(Instant.EPOCH, 50, 1, 1, 0.02, pValue, List.of()),
            0,
            0,
            null,
            null);

    assertThat(alerts.about(split, "id").map(Alert::severity)).contains(severity);
  }

  @ParameterizedTest
  @CsvSource({"0.50, -20, CRITICAL", "0.68, -20, WARNING", "0.50, -3, WARNING", "0.68, -3, INFO"})
  void soIsDrift(double modularity, double zScore, Severity severity) {
    var drift = new DriftDetector.Deviation(0.7, zScore, true);

    assertThat(alerts.about(drift, modularity, 1_000, List.of()).map(Alert::severity))
        .contains(severity);
  }
}
