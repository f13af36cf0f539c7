package dev.riftwatch.flink.kafka.clock;

import static dev.riftwatch.flink.kafka.source.ReadReport.PartitionProgress.NO_TIME;

import dev.riftwatch.event.Durations;
import dev.riftwatch.event.Parameter;
import dev.riftwatch.flink.kafka.source.ReadReport;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells people, in the log and in metrics, what has come in and what the job is waiting for. */
final class IngestStatus {
  private static final Logger LOG = LoggerFactory.getLogger(IngestStatus.class);
  private static final long NEWS_EVERY_MILLIS = 10_000;
  private static final long REMINDER_EVERY_MILLIS = 60_000;
  private static final long LONG_WAIT_MILLIS = 600_000;

  /** How things stood when a line was logged. */
  private record Logged(long at, long records, long rejected, long closedEnd, boolean waiting) {}

  private final EventClock clock;
  private final ClockState state;
  private final Counter events;
  private final Counter skipped;
  private final Counter rejected;
  private final Counter late;
  private final Counter ahead;
  private final Counter lost;

  private volatile long lastEventAt;
  private volatile boolean brokersAnswer = true;
  private @Nullable Supplier<String> example;
  private Logged last = new Logged(0, 0, 0, NO_TIME, true);
  private long warnedAt;

  IngestStatus(EventClock clock, ClockState state, MetricGroup metrics, long now) {
    this.clock = clock;
    this.state = state;
    this.lastEventAt = now;
    events = metrics.counter("events");
    skipped = metrics.counter("skipped");
    rejected = metrics.counter("rejected");
    late = metrics.counter("late");
    ahead = metrics.counter("ahead");
    lost = metrics.counter("lost");
    metrics.gauge("watermark_lag_seconds", () -> secondsSince(state.time));
    metrics.gauge("silence_seconds", () -> secondsSince(lastEventAt));
    metrics.gauge("brokers_answer", () -> brokersAnswer ? 1 : 0);
  }

  void delivered(ReadReport report) {
    ahead.inc(report.ahead());
    skipped.inc(report.skipped());
  }

  void admitted(int count, long now) {
    events.inc(count);
    lastEventAt = now;
  }

  void late(int records) {
    late.inc(records);
  }

  void rejected(int records, Supplier<String> why) {
    rejected.inc(records);
    example = why;
  }

  void lost(Positions.Loss loss) {
    lost.inc(loss.to() - loss.from());
    LOG.error("Input was lost: {}", loss.toRejected().detail());
  }

  void brokersAnswer(boolean answer) {
    if (answer != brokersAnswer) {
      LOG.warn(
          answer
              ? "Kafka answers again."
              : "Kafka does not answer; event time waits until it does.");
    }
    brokersAnswer = answer;
  }

  /** Logs a line at once when a feed wakes up, and then now and again while there is news. */
  void log(long now) {
    Optional<EventClock.Awaited> next = clock.awaited(now);
    boolean waiting = next.isEmpty() && !state.finite;
    Logged report = new Logged(now, records(), rejected.getCount(), state.closedEnd, waiting);
    if (now - last.at >= pauseBefore(report)) {
      LOG.info("{} {}", counts(), outlook(next, now));
      warnOfRejections(report.rejected - last.rejected, report.records - last.records, now);
      last = report;
    }
  }

  private long pauseBefore(Logged report) {
    boolean hasRead = report.records > last.records;
    if (last.at == 0 || (hasRead && last.waiting && (!report.waiting || last.records == 0))) {
      return 0;
    }
    if (report.waiting) {
      return hasRead || !last.waiting ? NEWS_EVERY_MILLIS : Long.MAX_VALUE;
    }
    // While windows close, their own lines show that all is well.
    return hasRead && report.closedEnd == last.closedEnd
        ? NEWS_EVERY_MILLIS
        : REMINDER_EVERY_MILLIS;
  }

  private long records() {
    return events.getCount() + skipped.getCount() + rejected.getCount();
  }

  void logEnd() {
    LOG.info("{} That is all the input.", counts());
    warnOfRejections(rejected.getCount(), records(), System.currentTimeMillis());
  }

  private void warnOfRejections(long bad, long all, long now) {
    if (example != null && 2 * bad > all && now - warnedAt >= REMINDER_EVERY_MILLIS) {
      warnedAt = now;
      LOG.warn("Most input is being rejected. For example: {}", example.get());
    }
  }

  private String counts() {
    long count = events.getCount();
    return String.format(Locale.ROOT, "%,d event%s so far", count, count == 1 ? "" : "s")
        + mention(skipped, "skipped")
        + mention(rejected, "rejected")
        + mention(late, "late")
        + mention(ahead, "waiting for a time that is ahead of the clock")
        + ".";
  }

  private static String mention(Counter counter, String what) {
    return counter.getCount() == 0
        ? ""
        : String.format(Locale.ROOT, ", %,d %s", counter.getCount(), what);
  }

  private String outlook(Optional<EventClock.Awaited> next, long now) {
    if (next.isEmpty()) {
      return state.finite ? "Results begin once all is read." : "Waiting for events.";
    }
    long end = next.get().end();
    long wait = next.get().millis();
    boolean backfill = wait > LONG_WAIT_MILLIS && now - end > state.layout.windowing().slide();
    return "The next result, for the window ending %s, is due within about %s.%s"
        .formatted(
            Instant.ofEpochMilli(end),
            Durations.roughly(wait),
            backfill ? " For a one-off backfill, use " + Parameter.UNTIL_END + "." : "");
  }

  private static double secondsSince(long time) {
    return time == NO_TIME ? Double.NaN : (System.currentTimeMillis() - time) / 1e3;
  }
}
