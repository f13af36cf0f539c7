package dev.riftwatch.job.window;

import dev.riftwatch.event.Op;
import dev.riftwatch.graph.Dictionary;
import dev.riftwatch.graph.Weight;
import dev.riftwatch.job.chunk.ChunkReader;
import dev.riftwatch.job.chunk.ChunkWriter;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The erasing ops of one slide, as a test of whether they erase an entry. */
final class Erasures {
  private final Cutoffs pairs = new Cutoffs();
  private final Cutoffs nodes = new Cutoffs();
  private final Set<String> removed = new LinkedHashSet<>();

  /** Takes note of the ops in a chunk. */
  void collect(byte[] chunk) {
    for (ChunkReader entry = new ChunkReader(chunk); entry.next(); ) {
      Op op = entry.op();
      if (op == Op.REMOVE_NODE) {
        nodes.raise(chunk, entry.sourceFrom(), entry.sourceTo(), entry.time());
        removed.add(entry.source());
      } else if (op != Op.ADD) {
        pairs.raise(chunk, entry.pairFrom(), entry.pairTo(), entry.time());
      }
      if (op == Op.REMOVE) {
        byte[] reversed = entry.reversedPair();
        pairs.raise(reversed, 0, reversed.length, entry.time());
      }
    }
  }

  boolean isEmpty() {
    return pairs.isEmpty() && nodes.isEmpty();
  }

  /** Chunks for this pane that hold nothing but the {@code remove-node} ops. */
  List<byte[]> removedNodes(long pane) {
    List<byte[]> chunks = new ArrayList<>();
    ChunkWriter chunk = new ChunkWriter(pane);
    int left = removed.size();
    for (String node : removed) {
      chunk.add(Op.REMOVE_NODE, node, "", 0, Weight.ONE);
      if (--left == 0 || chunk.isFull()) {
        chunks.add(chunk.take());
      }
    }
    return chunks;
  }

  boolean erases(ChunkReader entry) {
    byte[] bytes = entry.bytes();
    return pairs.covers(bytes, entry.pairFrom(), entry.pairTo(), entry.time())
        || nodes.covers(bytes, entry.sourceFrom(), entry.sourceTo(), entry.time())
        || nodes.covers(bytes, entry.targetFrom(), entry.targetTo(), entry.time());
  }

  /** For each key, the time up to which its events are erased. */
  private static final class Cutoffs {
    private final Dictionary keys = new Dictionary();
    private final LongArrayList times = new LongArrayList();

    void raise(byte[] bytes, int from, int to, long time) {
      int key = keys.findOrPut(bytes, from, to, times.size());
      if (key == times.size()) {
        times.add(time);
      } else {
        times.set(key, Math.max(time, times.getLong(key)));
      }
    }

    boolean covers(byte[] bytes, int from, int to, long time) {
      int key = isEmpty() ? Dictionary.ABSENT : keys.find(bytes, from, to);
      return key != Dictionary.ABSENT && time <= times.getLong(key);
    }

    boolean isEmpty() {
      return times.isEmpty();
    }
  }
}
