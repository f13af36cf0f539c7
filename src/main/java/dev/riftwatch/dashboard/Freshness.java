package dev.riftwatch.dashboard;

import dev.riftwatch.event.Durations;
import dev.riftwatch.kafka.Follower;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Whether the page shows the present and, if it does not, why.
 *
 * @param reason a sentence for a person; null when live
 * @param secondsSinceResult since the last window was published; null if none is known
 */
record Freshness(State state, @Nullable String reason, @Nullable Long secondsSinceResult) {
  /** Covers lateness, idleness, the analysis and the checkpoint that publishes it. */
  private static final Duration GRACE = Duration.ofSeconds(30);

  enum State {
    LIVE,
    LOADING,
    WAITING,
    STALE,
    OFFLINE
  }

  /**
   * What there is to judge by.
   *
   * @param input null if the input topics have not been seen to grow
   */
  record Signs(
      Sources sources, ReadProgress reading, InputWatch.@Nullable Growth input, Duration slide) {
    /** Whether a result should have followed, by now, what happened at some time. */
    boolean isOverdue(Instant since, Instant now) {
      return !now.isBefore(since.plus(slide.multipliedBy(3).dividedBy(2)).plus(GRACE));
    }
  }

  /** The monitor as a whole. */
  static Freshness judge(Signs signs, Instant now) {
    return judge(signs, signs.reading.lastResult(), now);
  }

  /** One graph, or all of them, whose latest result was published at this time. */
  static Freshness judge(Signs signs, @Nullable Instant lastResult, Instant now) {
    Long seconds =
        lastResult == null ? null : Math.max(0, Duration.between(lastResult, now).toSeconds());
    ReadProgress reading = signs.reading;
    Follower.ReadStatus follower = reading.follower();
    if (reading.failure() != null) {
      return new Freshness(State.OFFLINE, "Reading has stopped: " + reading.failure(), seconds);
    }
    if (follower == null) {
      String reason =
          "Kafka at %s has not answered yet. The page will fill in when it does. If it is up, check its address, and whether it needs TLS or SASL settings.";
      return new Freshness(State.WAITING, reason.formatted(signs.sources.kafka()), null);
    }
    if (!follower.brokerAnswers()) {
      String reason = "Kafka at %s does not answer. The page will catch up when it does.";
      return new Freshness(State.OFFLINE, reason.formatted(signs.sources.kafka()), seconds);
    }
    if (!follower.caughtUp()) {
      return new Freshness(State.LOADING, "Reading earlier results from Kafka.", null);
    }
    if (lastResult == null) {
      return new Freshness(State.WAITING, whyNothingYet(signs, follower, now), null);
    }
    if (!signs.isOverdue(lastResult, now)) {
      return new Freshness(State.LIVE, null, seconds);
    }
    String age = Durations.roughly(Duration.between(lastResult, now).toMillis());
    return new Freshness(
        State.STALE, "No result for " + age + ". " + whyStale(signs, now), seconds);
  }

  private static String whyNothingYet(Signs signs, Follower.ReadStatus follower, Instant now) {
    if (signs.sources.isDemo()) {
      return "The demo is starting. Its first results come in a few seconds.";
    }
    String results = signs.sources.output().results();
    if (follower.missingTopics().contains(results)) {
      return "The topic '%s' does not exist yet: the monitor creates it when it starts."
          .formatted(results);
    }
    return "The monitor has published nothing yet."
        + sinceLastResult(signs, now).map(" "::concat).orElse("");
  }

  private static String whyStale(Signs signs, Instant now) {
    Instant lastOfAny = signs.reading.lastResult();
    if (lastOfAny != null && !signs.isOverdue(lastOfAny, now)) {
      return "Other graphs are live, so this one's events have stopped, or are being rejected.";
    }
    return sinceLastResult(signs, now)
        .orElse(
            signs.input == null
                ? "No event has been seen on %s since the dashboard started: the feed is silent, or the monitor has stopped."
                    .formatted(inputs(signs))
                : "No event has reached %s since the monitor's last result: the feed is silent."
                    .formatted(inputs(signs)));
  }

  /** What has become of the input that came after the last result, if any did. */
  private static Optional<String> sinceLastResult(Signs signs, Instant now) {
    InputWatch.Growth input = signs.input;
    Instant lastResult = Objects.requireNonNullElse(signs.reading.lastResult(), Instant.MIN);
    ReadProgress.Rejection rejection = signs.reading.lastRejection();
    if (rejection != null
        && rejection.time().isAfter(lastResult)
        && (input == null || input.last().isBefore(rejection.time().plus(GRACE)))) {
      return Optional.of(
          "The monitor has rejected its latest input (%s): see the examples below."
              .formatted(rejection.reason()));
    }
    if (input == null || !input.last().isAfter(lastResult)) {
      return Optional.empty();
    }
    return Optional.of(
        signs.isOverdue(input.first(), now)
            ? "Events have reached %s since: the monitor has stopped or fallen behind, or has skipped them all."
                .formatted(inputs(signs))
            : "Events are arriving, and a result comes when their slide ends.");
  }

  private static String inputs(Signs signs) {
    return "'" + String.join("', '", signs.sources.inputs()) + "'";
  }
}
