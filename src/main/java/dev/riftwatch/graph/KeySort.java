package dev.riftwatch.graph;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/**
 * Sorts a dictionary's keys by radix, a few bytes at a time. Comparing keys where they lie would
 * miss the cache twenty times for each of a million.
 */
final class KeySort {
  /** A digit is this many bytes of a key, above a byte that says how many of them it has. */
  private static final int DIGIT_BYTES = 6;

  private final Dictionary keys;
  private final long[] digits;

  /** Longs, since that is what can be sorted along with the digits. */
  private final long[] numbers;

  private KeySort(Dictionary keys) {
    this.keys = keys;
    digits = new long[keys.size()];
    numbers = new long[keys.size()];
    Arrays.setAll(numbers, number -> number);
  }

  /** The numbers, which must run from 0 with no gap, in the order of {@link Dictionary#compare}. */
  static int[] numbersOf(Dictionary keys) {
    KeySort sort = new KeySort(keys);
    sort.sort(0, keys.size(), 0);
    int[] order = new int[keys.size()];
    Arrays.setAll(order, place -> (int) sort.numbers[place]);
    return order;
  }

  /** Sorts some keys that start with the same {@code depth} bytes. */
  private void sort(int from, int to, int depth) {
    for (int place = from; place < to; place++) {
      digits[place] = digit((int) numbers[place], depth);
    }
    LongArrays.radixSort(digits, numbers, from, to);
    for (int first = from; first < to; ) {
      int end = first + 1;
      while (end < to && digits[end] == digits[first]) {
        end++;
      }
      if (end - first > 1) {
        sort(first, end, depth + DIGIT_BYTES);
      }
      first = end;
    }
  }

  private long digit(int number, int depth) {
    int start = keys.from(number) + depth;
    int length = Math.min(DIGIT_BYTES, keys.to(number) - start);
    long digit = 0;
    for (int i = 0; i < DIGIT_BYTES; i++) {
      digit = digit << Byte.SIZE | (i < length ? Byte.toUnsignedInt(keys.pool()[start + i]) : 0);
    }
    return digit << Byte.SIZE | length;
  }
}
