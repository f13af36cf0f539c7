package dev.riftwatch.flink.chunk;

import dev.riftwatch.event.Op;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.EnumMap;
import java.util.Map;

/** Which stored entries some erasing ops may concern. */
public final class ChunkSearch {
  final Map<SearchKey, IntSet> hashes = new EnumMap<>(SearchKey.class);

  /** Takes in the op at a cursor. */
  public void add(ChunkReader op) {
    SearchKey key = op.op() == Op.REMOVE_NODE ? SearchKey.NODE : SearchKey.PAIR;
    key.forEachHash(op, hashes.computeIfAbsent(key, unused -> new IntOpenHashSet())::add);
  }
}
