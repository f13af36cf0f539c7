package dev.riftwatch.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.riftwatch.dashboard.Freshness.Signs;
import dev.riftwatch.dashboard.Freshness.State;
import dev.riftwatch.kafka.Follower;
import dev.riftwatch.kafka.KafkaConnection;
import dev.riftwatch.kafka.OutputTopics;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class FreshnessTest {
  private static final Instant NOW = Instant.parse("2026-01-01T12:00:00Z");

  private Instant lastResult = ago(20);
  private InputWatch.Growth input;
  private ReadProgress.Rejection rejection;
  private boolean isDemo;

  @Test
  void aResultIsFreshForLongerThanASlide() {
    lastResult = ago(7);
    assertThat(judge()).isEqualTo(new Freshness(State.LIVE, null, 420L));
    lastResult = ago(9);
    assertThat(judge().state()).isEqualTo(State.STALE);
  }

  @Test
  void aSilentGraphBorrowsNothingFromALiveOne() {
    lastResult = ago(0);
    Freshness silent = Freshness.judge(signs(), ago(20), NOW);

    assertThat(silent.state()).isEqualTo(State.STALE);
    assertThat(silent.secondsSinceResult()).isEqualTo(1200);
    assertThat(silent.reason()).contains("for 20m", "Other graphs are live");
  }

  @Test
  void inputThatHasLongGoneUnansweredPointsAtTheMonitor() {
    input = new InputWatch.Growth(ago(19), ago(1));
    assertThat(judge().reason()).contains("for 20m", "'edges'", "the monitor has stopped");
    input = new InputWatch.Growth(ago(2), ago(1));
    assertThat(judge().reason()).contains("Events are arriving").doesNotContain("stopped");
  }

  @Test
  void rejectedInputDoesNotUnlessMoreHasComeSince() {
    input = new InputWatch.Growth(ago(19), ago(1));
    rejection = new ReadProgress.Rejection(ago(1), "malformed");
    assertThat(judge().reason()).contains("rejected", "malformed").doesNotContain("stopped");
    lastResult = null;
    assertThat(judge().reason()).contains("nothing yet", "malformed");
    rejection = new ReadProgress.Rejection(ago(15), "malformed");
    assertThat(judge().reason()).contains("the monitor has stopped");
  }

  @Test
  void inputThatStoppedFirstPointsAtTheFeed() {
    input = new InputWatch.Growth(ago(22), ago(21));
    assertThat(judge().reason()).contains("for 20m", "'edges'", "the feed is silent");
  }

  @Test
  void withNoSignOfInputItCouldBeEither() {
    assertThat(judge().reason()).contains("the feed is silent, or the monitor has stopped");
  }

  @Test
  void theDemoSaysThatItIsStarting() {
    lastResult = null;
    isDemo = true;
    assertThat(judge().reason()).startsWith("The demo is starting");
  }

  private static Instant ago(int minutes) {
    return NOW.minus(Duration.ofMinutes(minutes));
  }

  private Freshness judge() {
    return Freshness.judge(signs(), NOW);
  }

  private Signs signs() {
    var sources =
        new Sources(
            KafkaConnection.of(null, null), new OutputTopics("out"), List.of("edges"), isDemo);
    var reading =
        new ReadProgress(
            new Follower.ReadStatus(true, true, List.of()), true, null, lastResult, rejection);
    return new Signs(sources, reading, input, Duration.ofMinutes(5));
  }
}
