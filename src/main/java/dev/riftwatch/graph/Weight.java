package dev.riftwatch.graph;

import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * An exact weight: a signed 128-bit count of 10<sup>-12</sup>. Sums do not depend on their order,
 * and taking away what was added leaves zero, neither of which holds for doubles.
 */
public record Weight(long high, long low) {
  private static final int DECIMALS = 12;
  private static final long UNITS_IN_ONE = 1_000_000_000_000L;
  private static final BigInteger LOW_BITS = BigInteger.ONE.shiftLeft(64).subtract(BigInteger.ONE);

  public static final Weight ZERO = new Weight(0, 0);

  // Nearly every event has weight one, which these two spare an allocation.
  public static final Weight ONE = new Weight(0, UNITS_IN_ONE);
  static final Weight MINUS_ONE = new Weight(-1, -UNITS_IN_ONE);

  /** The nearest weight to a finite number. */
  public static Weight of(double value) {
    return value == 1 ? ONE : nearest(value);
  }

  private static Weight nearest(double value) {
    if (Math.abs(value) >= 0x1p63) {
      BigInteger units = new BigDecimal(value).movePointRight(DECIMALS).toBigInteger();
      return new Weight(units.shiftRight(64).longValue(), units.longValue());
    }
    long whole = (long) value;
    long fraction = Math.round((value - (double) whole) * UNITS_IN_ONE);
    return new Weight(Math.multiplyHigh(whole, UNITS_IN_ONE), whole * UNITS_IN_ONE)
        .plus(new Weight(fraction >> 63, fraction));
  }

  public Weight plus(Weight other) {
    long sum = low + other.low;
    long carry = Long.compareUnsigned(sum, low) < 0 ? 1 : 0;
    return new Weight(high + other.high + carry, sum);
  }

  public Weight negated() {
    return isSameAs(ONE) ? MINUS_ONE : new Weight(low == 0 ? -high : ~high, -low);
  }

  /** As {@link #equals}, but plain enough for the compiler to keep both weights off the heap. */
  public boolean isSameAs(Weight other) {
    return low == other.low && high == other.high;
  }

  /** -1, 0 or 1. */
  public int signum() {
    return high == 0 ? (low == 0 ? 0 : 1) : Long.signum(high);
  }

  public double toDouble() {
    if (high == low >> 63) {
      return (double) low / UNITS_IN_ONE;
    }
    BigInteger units = BigInteger.valueOf(high).shiftLeft(64);
    return new BigDecimal(units.or(BigInteger.valueOf(low).and(LOW_BITS)), DECIMALS).doubleValue();
  }
}
