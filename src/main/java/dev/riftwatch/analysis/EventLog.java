package dev.riftwatch.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.riftwatch.erasure.EncodedEvent;
import dev.riftwatch.erasure.Erasures;
import dev.riftwatch.erasure.HeapCutoffs;
import dev.riftwatch.event.EdgeEvent;
import dev.riftwatch.event.Op;
import dev.riftwatch.event.RowVersion;
import dev.riftwatch.graph.Dictionary;
import dev.riftwatch.graph.LiveGraph;
import dev.riftwatch.graph.Weight;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.BitSet;

/**
 * One graph's events in any order, and the graph that they leave. Additions wait in flat lists,
 * since the op that erases one may come in the last row.
 */
final class EventLog {

  private static final int NO_HANDLE = Integer.MAX_VALUE;

  private final Dictionary nodes = new Dictionary();
  private final IntArrayList sources = new IntArrayList();
  private final IntArrayList targets = new IntArrayList();
  private final LongArrayList times = new LongArrayList();
  private final DoubleArrayList weights = new DoubleArrayList();

  /** A database's rows, by their place in the lists. */
  private final Int2ObjectMap<RowVersion> rows = new Int2ObjectOpenHashMap<>();

  private final Erasures erasures = new Erasures(new HeapCutoffs());

  /** The sources of the erasing ops. Only a row can be erased by an op that names neither end. */
  private final BitSet erasers = new BitSet();

  private long offset;

  /** Takes in an event. Among a database's changes, the order of these calls is that of its log. */
  void add(EdgeEvent event) {
    int source = number(event.source());
    int target = number(event.target());
    RowVersion version = event.readAt(0, offset++).version();
    if (event.op() != Op.ADD) {
      erasers.set(source);
      erasures.add(EncodedEvent.of(event.op(), name(source), name(target), event.time(), version));
      return;
    }
    if (version != null) {
      rows.put(sources.size(), version);
    }
    sources.add(source);
    targets.add(target);
    times.add(event.time());
    weights.add(event.weight());
  }

  /** The graph of the additions that no op erased, not yet committed. */
  LiveGraph stage() {
    LiveGraph graph = new LiveGraph();
    int[] handles = new int[nodes.size()];
    Arrays.fill(handles, NO_HANDLE);
    for (int i = 0; i < sources.size(); i++) {
      int source = sources.getInt(i);
      int target = targets.getInt(i);
      if (erasers.isEmpty() || !isErased(i, source, target)) {
        graph.add(
            handle(source, handles, graph),
            handle(target, handles, graph),
            Weight.of(weights.getDouble(i)));
      }
    }
    return graph;
  }

  private boolean isErased(int addition, int source, int target) {
    RowVersion row = rows.get(addition);
    return (row != null || erasers.get(source) || erasers.get(target))
        && erasures.erases(
            EncodedEvent.of(Op.ADD, name(source), name(target), times.getLong(addition), row));
  }

  private int handle(int node, int[] handles, LiveGraph graph) {
    if (handles[node] == NO_HANDLE) {
      handles[node] = graph.handle(nodes.pool(), nodes.from(node), nodes.to(node));
    }
    return handles[node];
  }

  private int number(String name) {
    byte[] key = name.getBytes(UTF_8);
    return nodes.findOrPut(key, 0, key.length, nodes.size());
  }

  private byte[] name(int node) {
    return Arrays.copyOfRange(nodes.pool(), nodes.from(node), nodes.to(node));
  }
}
