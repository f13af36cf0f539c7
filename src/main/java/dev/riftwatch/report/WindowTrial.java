package dev.riftwatch.report;

import dev.riftwatch.event.Alert;
import dev.riftwatch.event.CommunityChange;
import dev.riftwatch.event.Output;
import dev.riftwatch.event.Result;
import dev.riftwatch.event.Snapshot;
import dev.riftwatch.event.WindowSummary;
import dev.riftwatch.event.Windowing;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;

/** What one choice of window makes of a sample, tallied from a replay's records. */
public final class WindowTrial implements Consumer<Output> {
  /** A community lasts if it outlives every event that it was born of, and as many again. */
  static final int LASTING_WINDOWS = 2;

  private static final double DAY = (double) Duration.ofDays(1).toMillis();

  /**
   * Figures for all graphs together, after their warm-up.
   *
   * @param members the mean number in a window
   * @param lasting the mean number of lasting communities that are alive
   * @param share of all windows' members, those who are in a lasting community
   * @param pagesADay how many windows of a graph have an alert
   * @param seriousADay how many have a warning or worse
   */
  public record Score(
      double members, double lasting, double share, double pagesADay, double seriousADay) {}

  /** One community's life. The sums are over its warm windows. */
  private static final class LifeTotals {
    int size;
    long bornAt;
    long lastEnd;
    long warmSlides;
    long members;
  }

  private final Windowing windowing;
  private final Map<String, Map<Long, LifeTotals>> living = new HashMap<>();
  private final List<LifeTotals> lives = new ArrayList<>();
  private final Map<String, Alert.Severity> gravest = new HashMap<>();
  private final Set<Instant> warmEnds = new HashSet<>();
  private long members;
  private long pages;
  private long serious;

  public WindowTrial(Windowing windowing) {
    this.windowing = windowing;
  }

  public Windowing windowing() {
    return windowing;
  }

  @Override
  public void accept(Output output) {
    if (!(output instanceof Result record)) {
      return;
    }
    Map<Long, LifeTotals> byId = living.computeIfAbsent(record.graph(), unused -> new HashMap<>());
    if (record.finding() instanceof CommunityChange change) {
      follow(change, byId, record.windowEnd());
    } else if (record.finding() instanceof Snapshot snapshot) {
      // Those that it leaves out keep the size that was last announced.
      for (Snapshot.Community community : snapshot.communities()) {
        byId.getOrDefault(community.id(), new LifeTotals()).size = community.size();
      }
    } else if (record.finding() instanceof Alert alert) {
      gravest.merge(
          record.graph(), alert.severity(), BinaryOperator.maxBy(Comparator.naturalOrder()));
    } else if (record.finding() instanceof WindowSummary window) {
      count(record, window, byId);
    }
  }

  /** None if the sample is too short for any community to last. */
  public Optional<Score> score() {
    if (warmEnds.size() < LASTING_WINDOWS * windowing.slides() || members == 0) {
      return Optional.empty();
    }
    long least = LASTING_WINDOWS * windowing.slides() * windowing.slide();
    List<LifeTotals> lasting =
        lives.stream().filter(life -> life.lastEnd - life.bornAt >= least).toList();
    LongSummaryStatistics ends =
        warmEnds.stream().mapToLong(Instant::toEpochMilli).summaryStatistics();
    double days = (double) (ends.getMax() - ends.getMin() + windowing.slide()) / DAY;
    double windows = warmEnds.size();
    return Optional.of(
        new Score(
            (double) members / windows,
            (double) lasting.stream().mapToLong(life -> life.warmSlides).sum() / windows,
            (double) lasting.stream().mapToLong(life -> life.members).sum() / (double) members,
            (double) pages / days,
            (double) serious / days));
  }

  private void follow(CommunityChange change, Map<Long, LifeTotals> byId, Instant end) {
    Map<Long, LifeTotals> before = new HashMap<>();
    change.from().forEach(from -> before.put(from.id(), byId.remove(from.id())));
    for (CommunityChange.Community to : change.to()) {
      LifeTotals life = before.get(to.id());
      if (life == null) {
        life = new LifeTotals();
        life.bornAt = end.toEpochMilli();
        lives.add(life);
      }
      life.size = to.size();
      byId.put(to.id(), life);
    }
  }

  private void count(Result record, WindowSummary window, Map<Long, LifeTotals> byId) {
    Alert.Severity severity = gravest.remove(record.graph());
    if (window.warmingUp() || window.skipped()) {
      return;
    }
    warmEnds.add(record.windowEnd());
    members += window.nodes();
    pages += severity == null ? 0 : 1;
    serious += severity == null || severity == Alert.Severity.INFO ? 0 : 1;
    for (LifeTotals life : byId.values()) {
      life.lastEnd = record.windowEnd().toEpochMilli();
      life.warmSlides++;
      life.members += life.size;
    }
  }
}
