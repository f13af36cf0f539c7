package dev.riftwatch.flink.kafka.source;

import static dev.riftwatch.flink.kafka.source.ReadReport.PartitionProgress.NO_TIME;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * The highest time on one partition that its neighbours bear out. A step forward that could make
 * other events late counts only once a run of records has taken it, so a few strays move nothing.
 */
final class PartitionTime {
  /** How many records in a row make a leap believable. */
  static final int RUN = 16;

  /** An event whose time is this much after its sending comes from a wrong clock. */
  private static final long TOLERATED_SKEW_MILLIS = 60_000;

  /** A leap is plausible if the feed was quiet for as long before it. */
  private record Leap(String graph, long time, boolean isPlausible) {}

  private final long step;
  private long time = NO_TIME;

  /** The latest records that have leapt ahead, with none of their graph in step since. */
  private final List<Leap> leaps = new ArrayList<>();

  private long lastSentAt = NO_TIME;
  private long lastDelay;

  private long onlyWrongClocksSince = Long.MAX_VALUE;

  /** A time that any one record may move by the lateness, or by a second. */
  PartitionTime(Duration lateness) {
    step = Math.max(1_000, lateness.toMillis());
  }

  static boolean isFromWrongClock(long eventTime, long sentAt) {
    return eventTime - sentAt > TOLERATED_SKEW_MILLIS;
  }

  /**
   * Takes in a record's time, and returns what it counts as: no later than its sending, and {@code
   * NO_TIME} if it counts for nothing.
   */
  long saw(String graph, long eventTime, long sentAt) {
    if (!isFromWrongClock(eventTime, sentAt)) {
      onlyWrongClocksSince = Long.MAX_VALUE;
    } else {
      // Among others they would make a lagging feed late. Alone, they must not stop time.
      onlyWrongClocksSince = Math.min(onlyWrongClocksSince, sentAt);
      if (sentAt - onlyWrongClocksSince < TOLERATED_SKEW_MILLIS) {
        return NO_TIME;
      }
    }
    long seen = Math.min(eventTime, sentAt);
    if (time == NO_TIME || seen > time + step) {
      leap(new Leap(graph, seen, lastSentAt == NO_TIME || sentAt - seen >= lastDelay - step));
    } else if (seen >= time - step) {
      time = Math.max(time, seen);
      if (!leaps.isEmpty()) {
        leaps.removeIf(leap -> leap.graph.equals(graph));
      }
    }
    lastSentAt = sentAt;
    lastDelay = sentAt - seen;
    return seen;
  }

  long time() {
    return time;
  }

  /** How far an event is behind the partition; zero if no further than disorder explains. */
  long lagOf(long eventTime) {
    return time == NO_TIME || eventTime >= time - step ? 0 : time - eventTime;
  }

  /**
   * What the time is if no record follows for now. The last two leaps then bear each other out, and
   * one alone is believed if it is plausible.
   */
  long timeAtRest() {
    int count = leaps.size();
    if (count == 0) {
      return time;
    }
    Leap last = leaps.get(count - 1);
    long borneOut =
        count == 1 ? time : Math.max(time, Math.min(last.time, leaps.get(count - 2).time));
    boolean isBelieved = last.isPlausible || last.time <= borneOut + step;
    return isBelieved ? Math.max(borneOut, last.time) : borneOut;
  }

  /** Learns that no record followed the last for a while. */
  void rest() {
    time = timeAtRest();
  }

  private void leap(Leap leap) {
    leaps.add(leap);
    if (leaps.size() < RUN) {
      return;
    }
    time = Math.max(time, leaps.stream().mapToLong(Leap::time).min().orElseThrow());
    for (Leap next : leaps) {
      time = next.time <= time + step ? Math.max(time, next.time) : time;
    }
    leaps.remove(0);
    leaps.removeIf(reached -> reached.time <= time);
  }
}
