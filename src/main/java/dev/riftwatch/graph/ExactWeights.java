package dev.riftwatch.graph;

import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;

/**
 * Exact arithmetic on arcs whose weights are stored as doubles. Nearly every exact weight can be
 * recovered from its nearest double; the few that cannot are remembered here.
 */
final class ExactWeights {
  /** Whole numbers up to here convert to and from a {@link Weight} without loss. */
  private static final double MOST_COUNTED = 1 << 23;

  private final Long2ObjectMap<Weight> remembered = new Long2ObjectOpenHashMap<>();

  /** What to remember and to forget, kept apart so that many threads can {@link #add} at once. */
  static final class Updates {
    private final LongList forgotten = new LongArrayList();
    private final Long2ObjectMap<Weight> added = new Long2ObjectLinkedOpenHashMap<>();
  }

  /** The exact weight of an arc that is stored as this double. */
  Weight of(int from, int to, double stored) {
    Weight known = remembered.get(key(from, to));
    return known == null ? Weight.of(stored) : known;
  }

  /** Adds a whole number and any other weight to an arc, and returns the double to store. */
  double add(int from, int to, double stored, int units, Weight rest, Updates updates) {
    boolean isCount = stored == Math.rint(stored) && stored + Math.abs(units) < MOST_COUNTED;
    if (isCount && rest.signum() == 0 && remembered.isEmpty()) {
      return stored + units;
    }
    Weight known = remembered.get(key(from, to));
    Weight exact = (known == null ? Weight.of(stored) : known).plus(Weight.of(units)).plus(rest);
    double nearest = exact.toDouble();
    if (!Weight.of(nearest).isSameAs(exact)) {
      updates.added.put(key(from, to), exact);
    } else if (known != null) {
      updates.forgotten.add(key(from, to));
    }
    return nearest;
  }

  /** Carries out the updates, and empties them. */
  void apply(Updates updates) {
    updates.forgotten.forEach(remembered::remove);
    remembered.putAll(updates.added);
    updates.forgotten.clear();
    updates.added.clear();
  }

  private static long key(int from, int to) {
    return (long) from << 32 | to;
  }
}
