package dev.riftwatch.feed;

import dev.riftwatch.event.Parameter;
import dev.riftwatch.event.UserException;
import java.util.concurrent.TimeUnit;

/** Holds a feed back, so that event time passes at a multiple of the clock's pace. */
public final class Pacer {
  private final double nanosPerEventMilli;
  private boolean started;
  private long firstTime;
  private long startNanos;

  /** At a speed of 60, an hour of events takes a minute. At infinite speed nothing waits. */
  public Pacer(double speed) {
    if (!(speed > 0)) {
      throw new UserException(Parameter.SPEED + " must be above zero");
    }
    nanosPerEventMilli = 1e6 / speed;
  }

  /** Waits until the event at this time is due. The first is due at once. */
  public void await(long time) throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    if (!started) {
      started = true;
      firstTime = time;
      startNanos = System.nanoTime();
    }
    long due = (long) ((double) (time - firstTime) * nanosPerEventMilli);
    if (due > 0) {
      TimeUnit.NANOSECONDS.sleep(due - (System.nanoTime() - startNanos));
    }
  }
}
