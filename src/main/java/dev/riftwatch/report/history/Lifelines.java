package dev.riftwatch.report.history;

import static java.util.Comparator.comparingInt;

import dev.riftwatch.event.Alert;
import dev.riftwatch.event.CommunityChange;
import dev.riftwatch.event.Result;
import dev.riftwatch.report.history.Timeline.Lifeline;
import it.unimi.dsi.fastutil.bytes.ByteArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns windows of communities into communities over windows, keeping those worth drawing. */
final class Lifelines {
  /** So many of the largest come before those that something happened to. */
  private static final int LANDMARKS = 30;

  private final List<Frame> frames;
  private final Long2ObjectMap<Life> lives = new Long2ObjectLinkedOpenHashMap<>();

  private static final class Life {
    final long id;
    final int first;
    int length;
    int peak;

    Life(long id, int first) {
      this.id = id;
      this.first = first;
    }
  }

  /** A lifeline being filled in. */
  private static final class OpenLifeline {
    private final Life life;
    private final int[] sizes;
    private final byte[] strains;
    private final SortedMap<Integer, String> labels = new TreeMap<>();
    private final List<Integer> sampled = new ArrayList<>();
    private String label = "";

    OpenLifeline(Life life) {
      this.life = life;
      this.sizes = new int[life.length];
      this.strains = new byte[life.length];
    }

    void note(int window, Census census, int row) {
      sizes[window - life.first] = census.sizes[row];
      strains[window - life.first] = census.strainPercents[row];
      if (!census.labels[row].isEmpty() && !census.labels[row].equals(label)) {
        label = census.labels[row];
        labels.put(window, label);
      }
    }

    Lifeline finish() {
      return new Lifeline(
          life.id,
          label,
          labels,
          life.first,
          IntArrayList.wrap(sizes),
          ByteArrayList.wrap(strains),
          sampled);
    }
  }

  Lifelines(List<Frame> frames) {
    this.frames = frames;
    for (int window = 0; window < frames.size(); window++) {
      survey(window, frames.get(window).census());
    }
  }

  private void survey(int window, Census census) {
    for (int i = 0; i < census.ids.length; i++) {
      Life life = lives.computeIfAbsent(census.ids[i], (long id) -> new Life(id, window));
      life.length = window - life.first + 1;
      life.peak = Math.max(life.peak, census.sizes[i]);
    }
  }

  List<Lifeline> mostNotable(List<Result> events, @Nullable Long focus, int maxPoints) {
    Long2ObjectMap<OpenLifeline> chosen = new Long2ObjectLinkedOpenHashMap<>();
    int points = 0;
    for (long id : ranking(events, focus)) {
      Life life = lives.get(id);
      if (life != null && points + life.length <= maxPoints) {
        points += life.length;
        chosen.put(id, new OpenLifeline(life));
      }
    }
    fill(chosen);
    return chosen.values().stream().map(OpenLifeline::finish).toList();
  }

  private Set<Long> ranking(List<Result> events, @Nullable Long focus) {
    List<Long> bySize =
        lives.values().stream().sorted(comparingInt(l -> -l.peak)).map(life -> life.id).toList();
    List<List<Long>> newestFirst = new ArrayList<>();
    for (int i = events.size() - 1; i >= 0; i--) {
      newestFirst.add(involvedIn(events.get(i)));
    }
    Set<Long> ranking = new LinkedHashSet<>();
    if (focus != null) {
      ranking.add(focus);
      newestFirst.stream().filter(ids -> ids.contains(focus)).forEach(ranking::addAll);
    }
    bySize.stream().limit(LANDMARKS).forEach(ranking::add);
    newestFirst.forEach(ranking::addAll);
    ranking.addAll(bySize);
    return ranking;
  }

  private static List<Long> involvedIn(Result event) {
    if (event.finding() instanceof CommunityChange step) {
      return Stream.concat(step.from().stream(), step.to().stream()).map(c -> c.id()).toList();
    }
    return event.finding() instanceof Alert alert
        ? Stream.ofNullable(alert.community()).toList()
        : List.of();
  }

  private void fill(Long2ObjectMap<OpenLifeline> chosen) {
    for (int window = 0; window < frames.size(); window++) {
      Census census = frames.get(window).census();
      for (int i = 0; i < census.ids.length; i++) {
        OpenLifeline draft = chosen.get(census.ids[i]);
        if (draft != null) {
          draft.note(window, census, i);
        }
      }
      for (long id : frames.get(window).sampled()) {
        OpenLifeline draft = chosen.get(id);
        if (draft != null) {
          draft.sampled.add(window);
        }
      }
    }
  }
}
