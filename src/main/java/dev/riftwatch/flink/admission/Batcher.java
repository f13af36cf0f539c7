package dev.riftwatch.flink.admission;

import dev.riftwatch.event.EdgeEvent;
import dev.riftwatch.event.Op;
import dev.riftwatch.event.RowVersion;
import dev.riftwatch.event.Windowing;
import dev.riftwatch.flink.chunk.ChunkWriter;
import dev.riftwatch.flink.chunk.WindowLayout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers events by graph, pane and shard, so that nothing after it pays a cost per event. */
public final class Batcher {
  /** Below the size at which Flink spills a record in transit to disk. */
  private static final int FULL_BYTES = 3 << 20;

  private static final int BATCH_OVERHEAD = 64;

  private record BatchKey(String graph, long pane, boolean removesNodes) {}

  private static final class Open {
    final ChunkWriter chunk;
    final Origins origins = new Origins();
    final BatchKey key;
    int events;

    Open(BatchKey key) {
      this.key = key;
      chunk = new ChunkWriter(key.pane);
    }
  }

  private final WindowLayout layout;
  private final Windowing windowing;
  private final int shards;
  private final Map<BatchKey, @Nullable Open[]> open = new HashMap<>();
  private List<Batch> sealed = new ArrayList<>();
  private long bytes;

  // Most events go where the one before them went.
  private BatchKey lastKey = new BatchKey("", 0, false);
  private @Nullable Open @Nullable [] lastShards;

  public Batcher(WindowLayout layout) {
    this.layout = layout;
    this.windowing = layout.windowing();
    this.shards = layout.shards();
  }

  /**
   * Whether an event belongs in these windows. An unbounded one mirrors a table. In any other, an
   * update that may have changed nothing would pass for a new contact.
   */
  public boolean wants(EdgeEvent event) {
    RowVersion version = event.version();
    return version == null || !version.restated() || windowing.isUnbounded();
  }

  /** Adds an event, and returns the list in which to note its origin. */
  public Origins add(EdgeEvent event) {
    if (event.target().isEmpty()) {
      // Any shard may hold the edges of a node, or of a row whose pair is not known.
      for (int shard = 1; shard < shards; shard++) {
        add(event, shard);
      }
      return counted(add(event, 0));
    }
    return counted(add(event, layout.shardOf(event)));
  }

  public boolean isFull() {
    return bytes >= FULL_BYTES;
  }

  /** Returns all batches, and starts afresh. */
  public List<Batch> take() {
    open.forEach(
        (key, byShard) -> {
          for (int shard = 0; shard < shards; shard++) {
            Open batch = byShard[shard];
            if (batch != null) {
              seal(shard, batch);
            }
          }
        });
    List<Batch> batches = sealed;
    sealed = new ArrayList<>();
    open.clear();
    lastShards = null;
    bytes = 0;
    return batches;
  }

  private static Origins counted(Open batch) {
    batch.events++;
    return batch.origins;
  }

  private Open add(EdgeEvent event, int shard) {
    long pane = windowing.endAfter(event.time());
    boolean removesNode = event.op() == Op.REMOVE_NODE;
    if (lastShards == null
        || pane != lastKey.pane
        || removesNode != lastKey.removesNodes
        || !event.graph().equals(lastKey.graph)) {
      lastKey = new BatchKey(event.graph(), pane, removesNode);
      lastShards = open.computeIfAbsent(lastKey, key -> new Open[shards]);
    }
    Open batch = lastShards[shard];
    if (batch == null) {
      batch = new Open(lastKey);
      lastShards[shard] = batch;
      bytes += BATCH_OVERHEAD + event.graph().length();
    } else if (batch.chunk.isFull()) {
      seal(shard, batch);
    }
    bytes += batch.chunk.add(event);
    return batch;
  }

  private void seal(int shard, Open batch) {
    BatchKey key = batch.key;
    int records = batch.origins.count();
    sealed.add(
        new Batch(
            key.graph,
            shard,
            key.pane,
            key.removesNodes,
            batch.chunk.take(),
            batch.events,
            records,
            batch.origins.take()));
    batch.events = 0;
  }
}
