package dev.riftwatch.job.graphs;

import dev.riftwatch.event.Op;
import dev.riftwatch.event.Windowing;
import dev.riftwatch.graph.Graph;
import dev.riftwatch.graph.LiveGraph;
import dev.riftwatch.graph.NodeNames;
import dev.riftwatch.job.chunk.ChunkReader;
import dev.riftwatch.job.chunk.ChunkWriter;
import dev.riftwatch.job.chunk.Shelves;
import dev.riftwatch.job.chunk.Shelves.Shelf;
import dev.riftwatch.job.graphs.Capacity.Size;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.util.function.ThrowingRunnable;

/**
 * The stored form of the current key's graph: the chunks of each pane in its window, whose sum is
 * the graph. A slide adds and drops chunks, so a checkpoint costs what changed.
 *
 * <p>While a window is too large to analyse, the panes move on and the graph on the heap does not.
 * That graph is then stored by itself, until a window fits again.
 */
final class EdgeLedger {
  /** Says whether a window of some size can be analysed. */
  interface Room {
    boolean holds(Size size) throws Exception;
  }

  private static final long NO_PANE = Long.MIN_VALUE;

  private final Stager stager = new Stager();
  private final Windowing windowing;
  private final Shelves panes;
  private final Shelves leftBehind;
  private final ValueState<Boolean> skipping;

  EdgeLedger(KeyedStateStore store, Windowing windowing) {
    this.windowing = windowing;
    this.panes = new Shelves(store, "panes");
    this.leftBehind = new Shelves(store, "left-behind");
    this.skipping = store.getState(new ValueStateDescriptor<>("skipping", Types.BOOLEAN));
  }

  /** Whether the last window was too large. */
  boolean isSkipping() throws Exception {
    return skipping.value() != null;
  }

  /**
   * Stages, on a graph that has only its names, the edges that it had when they were saved.
   *
   * @param lastEnd the latest that the window may have ended
   * @param staged is told each slide's end, once the slide is staged
   */
  void refill(LiveGraph graph, long lastEnd, LongConsumer staged) throws Exception {
    if (isSkipping()) {
      leftBehind.shelf(0).forEach(chunk -> stager.add(chunk, graph));
      staged.accept(lastEnd);
      return;
    }
    LongList ends = panes.numbers();
    ends.sort(null);
    for (long end : ends) {
      panes.shelf(end).forEach(chunk -> stager.add(chunk, graph));
      staged.accept(Math.min(end, lastEnd));
    }
  }

  /**
   * Moves on to the window with this end.
   *
   * @return whether it fits; if so, the changes that lead to it are staged on the graph
   */
  boolean advance(long end, Shelf due, LiveGraph graph, Room room) throws Exception {
    long oldPane = windowing.isUnbounded() ? NO_PANE : end - windowing.length();
    Shelf leaving = panes.shelf(oldPane);
    if (isSkipping()) {
      boolean fits = room.holds(census(oldPane, due, true));
      store(due, leaving);
      if (fits) {
        catchUp(graph);
      }
      return fits;
    }
    boolean fits =
        room.holds(upperBound(graph, due, leaving)) || room.holds(census(oldPane, due, false));
    if (fits) {
      graph.expect(Math.toIntExact(leaving.entries() + due.entries()));
      leaving.forEach(chunk -> stager.undo(chunk, graph));
      due.forEach(chunk -> stager.add(chunk, graph));
    } else {
      leaveBehind(graph);
    }
    store(due, leaving);
    return fits;
  }

  /** Folds the panes that these chunks went to, so that no name stays in sums that cancel out. */
  void compact(Shelf stored) throws Exception {
    LongSet numbers = new LongOpenHashSet();
    stored.forEach(chunk -> numbers.add(new ChunkReader(chunk).pane()));
    for (long pane : numbers) {
      panes.shelf(pane).compact();
    }
  }

  /** Drops the chunks of a graph that is empty: they cancel out. */
  void clear() throws Exception {
    for (Shelf shelf : shelvesBut(NO_PANE)) {
      shelf.clear();
    }
  }

  private void store(Shelf due, Shelf leaving) throws Exception {
    leaving.clear();
    due.forEach(chunk -> panes.shelf(new ChunkReader(chunk).pane()).add(chunk));
    if (windowing.isUnbounded()) {
      panes.shelf(Shelves.FOREVER).compactIfGrown();
    }
  }

  /** The size if every entry that is due brought a new edge and two new nodes. */
  private static Size upperBound(LiveGraph graph, Shelf due, Shelf leaving) {
    Size now = Size.of(graph);
    return new Size(
        now.edges() + due.entries(),
        now.nodes() + 2 * due.entries(),
        now.nameBytes() + due.bytes(),
        due.entries() + leaving.entries());
  }

  private Size census(long oldPane, Shelf due, boolean stagesAll) throws Exception {
    List<Shelf> window = shelvesBut(oldPane);
    window.add(due);
    long entries = window.stream().mapToLong(Shelf::entries).sum();
    Census census = new Census(entries);
    for (Shelf shelf : window) {
      shelf.forEach(census::add);
    }
    return census.size(
        stagesAll
            ? entries + leftBehind.shelf(0).entries()
            : due.entries() + panes.shelf(oldPane).entries());
  }

  private void leaveBehind(LiveGraph live) throws Exception {
    Graph graph = live.graph();
    Shelf shelf = leftBehind.shelf(0);
    ChunkWriter chunk = new ChunkWriter(0);
    graph.forEachEdge(
        (low, high, arc) -> {
          NodeNames names = live.names();
          chunk.add(Op.ADD, names.name(low), names.name(high), 0, live.exactWeight(low, arc));
          if (chunk.isFull()) {
            ThrowingRunnable.unchecked(() -> shelf.add(chunk.take())).run();
          }
        });
    if (!chunk.isEmpty()) {
      shelf.add(chunk.take());
    }
    skipping.update(true);
  }

  private void catchUp(LiveGraph graph) throws Exception {
    Shelf old = leftBehind.shelf(0);
    old.forEach(chunk -> stager.undo(chunk, graph));
    old.clear();
    for (Shelf shelf : shelvesBut(NO_PANE)) {
      shelf.forEach(chunk -> stager.add(chunk, graph));
    }
    skipping.clear();
  }

  private List<Shelf> shelvesBut(long excluded) throws Exception {
    List<Shelf> shelves = new ArrayList<>();
    for (long pane : panes.numbers()) {
      if (pane != excluded) {
        shelves.add(panes.shelf(pane));
      }
    }
    return shelves;
  }
}
