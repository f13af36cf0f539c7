package dev.riftwatch.monitor;

import dev.riftwatch.event.CommunityChange;
import dev.riftwatch.event.CommunityChange.Change;
import dev.riftwatch.event.EdgeEvent;
import dev.riftwatch.event.Finding;
import dev.riftwatch.event.Result;
import dev.riftwatch.event.Tie;
import dev.riftwatch.event.Windowing;
import dev.riftwatch.graph.Workers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A monitor that is given each slide's events, and takes them out again when they grow old. */
final class Traffic {
  final Ledger ledger = new Ledger();
  GraphMonitor monitor;
  private final MonitorSettings settings;
  private final MemoryState state = new MemoryState();
  private final Windowing windowing;
  private final Deque<List<EdgeEvent>> window = new ArrayDeque<>();
  private long end;

  Traffic(MonitorSettings.Builder settings) {
    this.settings = settings.build();
    windowing = this.settings.windowing();
    monitor = new GraphMonitor("g", this.settings, Workers.SERIAL);
  }

  /** Random conversations within each of some groups, so many for each member. */
  static List<Tie> talk(Random random, double each, List<int[]> groups) {
    List<Tie> ties = new ArrayList<>();
    for (int[] group : groups) {
      for (int i = 0; i < each * group.length / 2; i++) {
        int a = group[random.nextInt(group.length)];
        int b = group[random.nextInt(group.length)];
        if (a != b) {
          ties.add(Watch.tie(a, b));
        }
      }
    }
    return ties;
  }

  /** So many groups of a size, numbered on from 0. */
  static List<int[]> groups(int count, int size) {
    return IntStream.range(0, count).mapToObj(i -> range(i * size, (i + 1) * size)).toList();
  }

  /** The members from each even bound up to the next. */
  static int[] range(int... bounds) {
    return IntStream.range(0, bounds.length / 2)
        .flatMap(i -> IntStream.range(bounds[2 * i], bounds[2 * i + 1]))
        .toArray();
  }

  static Set<String> names(int[] members) {
    return Arrays.stream(members).mapToObj(member -> "n" + member).collect(Collectors.toSet());
  }

  long now() {
    return end;
  }

  void play(int slides, Supplier<List<Tie>> ties) {
    for (int i = 0; i < slides; i++) {
      slide(ties.get().stream().map(tie -> EdgeEvent.add(tie.source(), tie.target(), 0)).toList());
    }
  }

  /** As in the job, no window closes after the first empty one. */
  void slide(List<EdgeEvent> events) {
    end += windowing.slide();
    boolean isActive = !events.isEmpty() || monitor.edges().presentNodes() > 0;
    window.addLast(events);
    events.forEach(event -> monitor.edges().add(event.source(), event.target(), event.weight()));
    if (!windowing.isUnbounded() && window.size() > windowing.slides()) {
      window.removeFirst().forEach(e -> monitor.edges().add(e.source(), e.target(), -e.weight()));
    }
    if (isActive) {
      monitor.close(end, ledger);
    }
  }

  /** Saves the monitor, and carries on with one restored from the save. */
  void restart() {
    monitor.save(state);
    monitor =
        GraphMonitor.restore(
            "g",
            settings,
            Workers.SERIAL,
            state,
            (graph, staged) -> {
              window.forEach(
                  slide -> slide.forEach(e -> graph.add(e.source(), e.target(), e.weight())));
              staged.accept(end);
            });
  }

  /** The findings of a type in the windows that ended after a time. */
  <T extends Finding> List<T> after(long time, Class<T> type) {
    return ledger.records.stream()
        .filter(record -> record.windowEnd().toEpochMilli() > time)
        .map(Result::finding)
        .filter(type::isInstance)
        .map(type::cast)
        .toList();
  }

  /** The births, deaths, splits and merges after a time. */
  List<Change> changesAfter(long time) {
    return after(time, CommunityChange.class).stream()
        .map(CommunityChange::change)
        .filter(change -> change != Change.GREW && change != Change.SHRANK)
        .toList();
  }
}
