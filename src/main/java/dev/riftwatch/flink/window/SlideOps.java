package dev.riftwatch.flink.window;

import dev.riftwatch.erasure.Erasures;
import dev.riftwatch.erasure.HeapCutoffs;
import dev.riftwatch.event.Op;
import dev.riftwatch.flink.chunk.ChunkReader;
import dev.riftwatch.flink.chunk.ChunkSearch;
import dev.riftwatch.flink.chunk.ChunkWriter;
import dev.riftwatch.graph.Weight;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The erasing ops that are due in one slide, and those of earlier slides that still matter. */
final class SlideOps {
  private final HeapCutoffs cutoffs = new HeapCutoffs();
  private final Erasures current = new Erasures(cutoffs);
  private final Erasures earlier;
  private final boolean hasEarlier;
  private final boolean mayBeLate;
  private final long end;
  private final Set<String> removedNodes = new LinkedHashSet<>();
  private final ChunkSearch search = new ChunkSearch();
  private boolean hasRows;

  /**
   * The ops of the slide with this end, which has none so far.
   *
   * @param mayBeLate whether any event may arrive after its slide, and not only a database's row
   */
  SlideOps(long end, StoredCutoffs stored, boolean mayBeLate) throws Exception {
    this.end = end;
    this.mayBeLate = mayBeLate;
    earlier = new Erasures(stored);
    hasEarlier = !stored.isEmpty();
    stored.beginSlide(end);
  }

  /** Takes note of the ops in a chunk. */
  void collect(byte[] chunk) {
    for (ChunkReader entry = new ChunkReader(chunk); entry.next(); ) {
      hasRows |= entry.isRow();
      if (entry.op() == Op.ADD) {
        continue;
      }
      current.add(entry);
      search.add(entry);
      if (mayBeLate || entry.isRow()) {
        earlier.add(entry);
      }
      if (entry.op() == Op.REMOVE_NODE) {
        removedNodes.add(entry.source());
      }
    }
  }

  boolean isEmpty() {
    return cutoffs.isEmpty();
  }

  ChunkSearch search() {
    return search;
  }

  /** Whether the slide has any change to a database's row. */
  boolean hasRows() {
    return hasRows;
  }

  /** Whether one of this slide's ops erases an entry that is in the window already. */
  boolean erasesStored(ChunkReader entry) {
    return current.erases(entry);
  }

  /** Whether an entry that is due in this slide is an addition that no op erases. */
  boolean admits(ChunkReader entry) {
    if (entry.op() != Op.ADD || (!isEmpty() && current.erases(entry))) {
      return false;
    }
    // A plain event that is on time is after every earlier op.
    return !(hasEarlier && (entry.pane() < end || entry.isRow()) && earlier.erases(entry));
  }

  /** Chunks that hold nothing but the {@code remove-node} ops. */
  List<byte[]> removedNodes() {
    List<byte[]> chunks = new ArrayList<>();
    ChunkWriter chunk = new ChunkWriter(end);
    int left = removedNodes.size();
    for (String node : removedNodes) {
      chunk.add(Op.REMOVE_NODE, node, "", 0, Weight.ONE);
      if (--left == 0 || chunk.isFull()) {
        chunks.add(chunk.take());
      }
    }
    return chunks;
  }
}
