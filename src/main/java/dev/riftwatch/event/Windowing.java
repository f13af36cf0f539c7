package dev.riftwatch.event;

import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How time is cut into windows. A window is {@code [end - length, end)}, and every end is a
 * multiple of the slide since the epoch. All figures are milliseconds.
 *
 * @param length a multiple of the slide, or {@link #UNBOUNDED}
 */
public record Windowing(long length, long slide) implements Serializable {
  /** The length of a window that never forgets. */
  public static final long UNBOUNDED = Long.MAX_VALUE;

  /** How many slides a window has unless the user says, and an unbounded one warms up for. */
  public static final int USUAL_SLIDES = 12;

  /** One hour, every five minutes. */
  public static final Windowing DEFAULT = new Windowing(3_600_000, 300_000);

  private static final List<Long> ROUND_SLIDES =
      Stream.of(
              "1ms", "10ms", "100ms", "1s", "2s", "5s", "10s", "15s", "30s", "1m", "2m", "5m",
              "10m", "15m", "30m", "1h", "2h", "3h", "6h", "12h", "1d", "2d", "5d", "7d", "10d",
              "14d", "30d", "90d", "365d")
          .map(Windowing::millis)
          .toList();

  /** An unbounded window never empties, and a gap of years must not cost years of results. */
  private static final int MOST_UNCHANGED_SLIDES = 500;

  private static final long DAY = Duration.ofDays(1).toMillis();
  private static final long WEEK = 7 * DAY;

  /** The days or weeks that an input must span for their rhythm to count. */
  private static final int RHYTHM_CYCLES = 3;

  /** What {@link #suiting} picks from. The longest are whole years, as nearly as weeks allow. */
  private static final List<Windowing> ROUND_WINDOWS =
      Stream.of(
              "12s/1s",
              "24s/2s",
              "1m/5s",
              "2m/10s",
              "3m/15s",
              "6m/30s",
              "12m/1m",
              "24m/2m",
              "1h/5m",
              "2h/10m",
              "3h/15m",
              "6h/30m",
              "1d/2h",
              "1d/3h",
              "7d/12h",
              "14d/1d",
              "28d/2d",
              "84d/7d",
              "168d/14d",
              "364d/28d",
              "1092d/91d",
              "4368d/364d")
          .map(pair -> pair.split("/", 2))
          .map(pair -> new Windowing(millis(pair[0]), millis(pair[1])))
          .toList();

  public Windowing {
    if (slide <= 0 || length <= 0) {
      throw new UserException(
          "%s and %s must be longer than zero".formatted(Parameter.WINDOW, Parameter.SLIDE));
    }
    if (length != UNBOUNDED && length % slide != 0) {
      throw new UserException(
          "%s (%s) must be a multiple of %s (%s)"
              .formatted(
                  Parameter.WINDOW,
                  Durations.format(length),
                  Parameter.SLIDE,
                  Durations.format(slide)));
    }
  }

  /** A window of this length, with the round slide that divides it nearest to a twelfth. */
  public static Windowing ofLength(long length) {
    long finest = length % 1_000 == 0 ? 1_000 : 1;
    Stream<Long> dividing = ROUND_SLIDES.stream().filter(s -> s >= finest && length % s == 0);
    return new Windowing(length, nearest(dividing, (double) length / USUAL_SLIDES));
  }

  /**
   * Windows that show input of this time span in about a hundred slides. They are whole days if it
   * spans three days, and whole weeks if three weeks, so that their traffic does not swing with
   * nights and weekends.
   */
  public static Windowing suiting(long span) {
    long cycle = span >= RHYTHM_CYCLES * WEEK ? WEEK : span >= RHYTHM_CYCLES * DAY ? DAY : 1;
    return ROUND_WINDOWS.stream()
        .filter(windows -> windows.length % cycle == 0)
        .min(Comparator.comparingDouble(windows -> ratio(windows.slide, (span + 1) / 100.0)))
        .orElseThrow();
  }

  private static long nearest(Stream<Long> slides, double ideal) {
    return slides.min(Comparator.comparingDouble(slide -> ratio(slide, ideal))).orElse(1L);
  }

  /** The larger over the smaller. */
  private static double ratio(long slide, double ideal) {
    return Math.max(slide / ideal, ideal / slide);
  }

  private static long millis(String duration) {
    return Durations.parse(duration).toMillis();
  }

  public boolean isUnbounded() {
    return length == UNBOUNDED;
  }

  /** The number of slides in a window; {@link #USUAL_SLIDES} for an unbounded one. */
  public long slides() {
    return isUnbounded() ? USUAL_SLIDES : length / slide;
  }

  /** How long after the window of a graph's last event it has its last result. */
  public long resultsAfterLastEvent() {
    return isUnbounded() ? MOST_UNCHANGED_SLIDES * slide : length;
  }

  /** The end of the first window that holds this time. */
  public long endAfter(long time) {
    return (Math.floorDiv(time, slide) + 1) * slide;
  }

  /** The end of the last window that holds nothing from this time on. */
  public long endAtOrBefore(long time) {
    return endAfter(time) - slide;
  }

  /**
   * The end of the first window that a slide's events can count in, once the windows up to an end
   * have closed; empty if they have left their last.
   *
   * @param outlasts whether they matter even then, as removals do to the memory of earlier windows
   */
  public OptionalLong dueEnd(long slideEnd, long closedEnd, boolean outlasts) {
    if (slideEnd > closedEnd) {
      return OptionalLong.of(slideEnd);
    }
    long next = closedEnd + slide;
    return outlasts || next - slideEnd < length ? OptionalLong.of(next) : OptionalLong.empty();
  }

  /** The length as people write it: {@code 1h}, or {@code unbounded}. */
  public String lengthInWords() {
    return isUnbounded() ? "unbounded" : Durations.format(length);
  }

  /** The start of the window with this end, or null if it is unbounded. */
  public @Nullable Instant start(long end) {
    return isUnbounded() ? null : Instant.ofEpochMilli(end - length);
  }

  /** Whether a graph whose first window ended at {@code firstEnd} is still warming up. */
  public boolean isWarmingUp(long firstEnd, long end) {
    return end - firstEnd < slides() * slide;
  }

  /** The options that select these windows. */
  @Override
  public String toString() {
    return Parameter.WINDOW.at(lengthInWords()) + " " + Parameter.SLIDE.at(Durations.format(slide));
  }
}
