package dev.riftwatch.tracking.memory;

/**
 * A contact as one of its members sees it, packed into an int: the partner above the level. Packed
 * contacts sort by partner.
 */
public final class Contact {
  /** The level of a contact that counts as one. A pair that barely spoke has a lower one. */
  public static final int FULL = 15;

  private static final int LEVEL_BITS = 4;

  private Contact() {}

  static int of(int partner, int level) {
    return partner << LEVEL_BITS | level;
  }

  public static int partner(int contact) {
    return contact >>> LEVEL_BITS;
  }

  public static int level(int contact) {
    return contact & FULL;
  }
}
