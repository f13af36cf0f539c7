package dev.riftwatch.analysis;

import dev.riftwatch.event.EdgeEvent;
import dev.riftwatch.event.Windowing;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes each graph of each window in turn, from events in time order. */
public final class WindowGraphs {
  private final Iterator<EdgeEvent> events;
  private final Windowing windowing;
  private final Map<String, Deque<EdgeEvent>> held = new HashMap<>();
  private @Nullable EdgeEvent ahead;

  public WindowGraphs(Iterator<EdgeEvent> events, Windowing windowing) {
    this.events = events;
    this.windowing = windowing;
    advance();
  }

  /** A graph in the window with this end, which is no earlier than the last that was asked for. */
  public GraphWithNames of(String graph, long end) {
    for (; ahead != null && ahead.time() < end; advance()) {
      held.computeIfAbsent(ahead.graph(), unused -> new ArrayDeque<>()).add(ahead);
    }
    Deque<EdgeEvent> window = held.getOrDefault(graph, new ArrayDeque<>());
    window.removeIf(event -> !windowing.isUnbounded() && event.time() < end - windowing.length());
    EventLog log = new EventLog();
    // A database's changes take effect in the order of its log.
    Comparator<EdgeEvent> byLog =
        Comparator.comparingLong(e -> e.version() == null ? 0 : e.version().offset());
    log.addAll(window.stream().sorted(byLog).toList());
    return log.toGraph();
  }

  private void advance() {
    ahead = events.hasNext() ? events.next() : null;
  }
}
