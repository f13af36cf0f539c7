package dev.riftwatch.monitor;

import dev.riftwatch.event.Tie;
import dev.riftwatch.event.Windowing;
import dev.riftwatch.graph.LiveGraph;
import dev.riftwatch.graph.Workers;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A monitor that is shown each window's whole graph, and works out the changes for itself. */
final class Watch {
  static final long SLIDE = 60_000;
  static final Windowing TUMBLING = new Windowing(SLIDE, SLIDE);

  final Ledger ledger = new Ledger();
  final MemoryState state = new MemoryState();
  GraphMonitor monitor;
  private Map<Tie, Double> edges = Map.of();
  private long end;

  Watch(MonitorSettings.Builder settings) {
    this(settings, Workers.SERIAL);
  }

  Watch(MonitorSettings.Builder settings, Workers workers) {
    monitor = new GraphMonitor("g", settings.build(), workers);
  }

  static MonitorSettings.Builder settings(Windowing windowing) {
    return MonitorSettings.builder(windowing).membership(true).bridges(0);
  }

  /** Every pair of the nodes from {@code first} up to, but not including, {@code end}. */
  static List<Tie> clique(int first, int end) {
    return IntStream.range(first, end)
        .boxed()
        .flatMap(a -> IntStream.range(a + 1, end).mapToObj(b -> tie(a, b)))
        .toList();
  }

  static Tie tie(int a, int b) {
    return new Tie("n" + Math.min(a, b), "n" + Math.max(a, b));
  }

  /** Edges written as {@code "ab bc"}. */
  static List<Tie> ties(String pairs) {
    return Stream.of(pairs.split(" "))
        .map(p -> new Tie(p.substring(0, 1), p.substring(1)))
        .toList();
  }

  static List<Tie> both(List<Tie> some, List<Tie> more) {
    return Stream.concat(some.stream(), more.stream()).toList();
  }

  /** Closes windows that hold these events. */
  void show(int windows, List<Tie> events) {
    Map<Tie, Double> next = new LinkedHashMap<>();
    events.forEach(tie -> next.merge(tie, 1.0, Double::sum));
    for (int i = 0; i < windows; i++) {
      edges.forEach((tie, weight) -> monitor.edges().add(tie.source(), tie.target(), -weight));
      edges = next;
      stage(monitor.edges());
      end += SLIDE;
      monitor.close(end, ledger);
    }
  }

  void skip() {
    end += SLIDE;
    monitor.skip(end, ledger);
  }

  /** Saves the monitor, and carries on with one restored from the save. */
  void restart(MonitorSettings.Builder settings) {
    monitor.save(state);
    monitor =
        GraphMonitor.restore(
            "g",
            settings.build(),
            Workers.SERIAL,
            state,
            (graph, staged) -> {
              stage(graph);
              staged.accept(end);
            });
  }

  /** All that a save holds, a character for each byte. */
  String savedText() {
    monitor.save(state);
    return state.parts().values().stream()
        .map(part -> new String(part, StandardCharsets.ISO_8859_1))
        .collect(Collectors.joining());
  }

  private void stage(LiveGraph graph) {
    edges.forEach((tie, weight) -> graph.add(tie.source(), tie.target(), weight));
  }
}
