package dev.riftwatch.job.window;

import dev.riftwatch.event.Op;
import dev.riftwatch.event.Windowing;
import dev.riftwatch.job.chunk.ChunkReader;
import dev.riftwatch.job.chunk.ChunkWriter;
import dev.riftwatch.job.chunk.Fold;
import dev.riftwatch.job.chunk.Parcel;
import dev.riftwatch.job.chunk.Shelves;
import dev.riftwatch.job.chunk.Shelves.Shelf;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Holds one shard of one graph's window, pane by pane. When a slide closes, it folds the slide's
 * events, applies its erasing ops, and sends on only the difference: positive entries for what
 * entered, and negative ones for what was erased. Removed nodes are named too, for the tracker's
 * memory. Nothing is sent when a pane grows old, since the receiver knows when that is.
 */
public final class WindowOperator extends WindowEndOperator<Tuple2<String, Integer>, Parcel> {
  private static final long serialVersionUID = 1L;

  private final Windowing windowing;
  private transient Shelves panes;

  public WindowOperator(Windowing windowing, Duration spell) {
    super(spell);
    this.windowing = windowing;
  }

  /** The key that this operator's input is partitioned by: graph and shard. */
  public static Tuple2<String, Integer> keyOf(Parcel parcel) {
    return Tuple2.of(parcel.graph(), parcel.shard());
  }

  @Override
  public void open() throws Exception {
    super.open();
    panes = new Shelves(getKeyedStateStore(), "panes");
  }

  @Override
  protected void closeWindow(Tuple2<String, Integer> key, long end, Shelf due) throws Exception {
    Consumer<byte[]> send =
        chunk -> output.collect(new StreamRecord<>(new Parcel(key.f0, key.f1, end, chunk)));
    if (!windowing.isUnbounded()) {
      panes.shelf(end - windowing.length()).clear();
    }
    Erasures erasures = new Erasures();
    due.forEach(erasures::collect);
    erasures.removedNodes(end).forEach(send);
    if (!erasures.isEmpty()) {
      for (long pane : panes.numbers()) {
        panes.shelf(pane).edit(chunk -> erase(chunk, erasures, send));
      }
    }
    admit(end, due, erasures, send);
    if (windowing.isUnbounded()) {
      panes.shelf(Shelves.FOREVER).compactIfGrown();
    }
  }

  /** Folds the surviving additions into their panes. Late ones belong to older panes. */
  private void admit(long end, Shelf due, Erasures erasures, Consumer<byte[]> send)
      throws Exception {
    Map<Long, Fold> folds = new HashMap<>();
    due.forEach(
        chunk -> {
          ChunkReader entry = new ChunkReader(chunk);
          Fold fold =
              folds.computeIfAbsent(
                  windowing.isUnbounded() ? Shelves.FOREVER : entry.pane(),
                  pane -> {
                    long expected = pane < end ? 0 : due.entries();
                    return new Fold(pane, expected, folded -> keep(pane, folded, send));
                  });
          while (entry.next()) {
            if (entry.op() == Op.ADD && !erasures.erases(entry)) {
              fold.add(entry);
            }
          }
        });
    for (Fold fold : folds.values()) {
      fold.flush();
    }
  }

  private void keep(long pane, byte[] chunk, Consumer<byte[]> send) throws Exception {
    Shelf shelf = panes.shelf(pane);
    if (shelf.isEmpty() && pane != Shelves.FOREVER) {
      wakeAt(pane + windowing.length());
    }
    shelf.add(chunk);
    send.accept(chunk);
  }

  /** Returns what is left of a chunk, and sends the negative of the rest. */
  private static byte[] erase(byte[] chunk, Erasures erasures, Consumer<byte[]> send) {
    ChunkReader entry = new ChunkReader(chunk);
    ChunkWriter kept = new ChunkWriter(entry.pane());
    ChunkWriter erased = new ChunkWriter(entry.pane());
    while (entry.next()) {
      if (erasures.erases(entry)) {
        erased.add(chunk, entry.pairFrom(), entry.pairTo(), entry.time(), entry.weight().negated());
      } else {
        kept.add(chunk, entry.pairFrom(), entry.pairTo(), entry.time(), entry.weight());
      }
    }
    if (erased.isEmpty()) {
      return chunk;
    }
    send.accept(erased.take());
    return kept.take();
  }
}
