package dev.riftwatch.tracking.detect;

/** Which way the contacts between some sets have moved. */
public enum Direction {
  APART,
  TOGETHER;

  /** Whether a shift went this way, and its lower level is under this share of its higher. */
  boolean holds(Shift shift, double ratio) {
    return this == APART
        ? shift.hits() < ratio * shift.expected()
        : shift.expected() < ratio * shift.hits();
  }
}
