package dev.riftwatch.coaction;

import dev.riftwatch.event.EdgeEvent;
import dev.riftwatch.event.Op;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Ties each account that touches an item to the others that touched it just before: the co-share
 * network of Giglietto, Righetti, Rossi and Marino (It takes a village to manipulate the media,
 * Information, Communication &amp; Society, 2020).
 *
 * <p>An item that everyone touches shows no coordination, and would make ties by the square. So an
 * item makes at most {@link #MOST_TIES} between two pauses that are longer than the interval.
 *
 * <p>A stream may be cut into parts at any times: each part {@linkplain #resume resumes} from what
 * the one before {@linkplain #project left}, and the ties are the same.
 */
public final class CoAction {
  /** Enough to tie a hundred accounts all to each other. */
  public static final int MOST_TIES = 5_000;

  /** Receives the ties. */
  public interface Ties {
    void tie(String later, String earlier, long time);
  }

  /**
   * What later touches of an item depend on.
   *
   * @param account one that touched it at this time; empty if this is the item's count of ties
   */
  public record Trace(String account, String item, long time, int ties) {}

  /** Of an item's entries at one time, in the order in which they take effect. */
  private enum Effect {
    EARLIER_TOUCH,
    TOUCH,
    WITHDRAWAL
  }

  private record Touch(int account, long time, boolean isNew) {}

  private final long within;
  private final Object2IntOpenHashMap<String> numbers = new Object2IntOpenHashMap<>();
  private final List<String> names = new ArrayList<>();
  private final Map<Integer, Trace> countsByItem = new HashMap<>();
  private final Map<Integer, LongList> removalsByAccount = new HashMap<>();

  // By entry.
  private final List<Effect> kinds = new ArrayList<>();
  private final IntArrayList accounts = new IntArrayList();
  private final IntArrayList items = new IntArrayList();
  private final LongArrayList times = new LongArrayList();

  public CoAction(Duration within) {
    this.within = within.toMillis();
  }

  /**
   * Takes in an event, in any order. After an erasing op, the account's earlier touches of the
   * item, or of every item, make no more ties.
   */
  public void add(Op op, String account, String item, long time) {
    if (op == Op.REMOVE_NODE) {
      removalsByAccount.computeIfAbsent(number(account), any -> new LongArrayList()).add(time);
    } else if (!account.isEmpty()) {
      add(op == Op.ADD ? Effect.TOUCH : Effect.WITHDRAWAL, account, item, time);
    }
  }

  /** Takes in something that the part before left. */
  public void resume(Trace trace) {
    if (trace.account.isEmpty()) {
      countsByItem.put(number(trace.item), trace);
    } else {
      add(Effect.EARLIER_TOUCH, trace.account, trace.item, trace.time);
    }
  }

  /** Sends the ties of all that was added, and returns what events from a time on depend on. */
  public List<Trace> project(long from, Ties ties) {
    int[] order = IntStream.range(0, kinds.size()).toArray();
    IntArrays.quickSort(order, this::compare);
    List<Trace> traces = new ArrayList<>();
    for (int next = 0; next < order.length; ) {
      Item item = new Item(items.getInt(order[next]));
      for (; next < order.length && items.getInt(order[next]) == item.number; next++) {
        item.take(order[next], ties);
      }
      item.leave(from, traces);
    }
    countsByItem.values().stream()
        .filter(count -> count.time >= from - within)
        .forEach(traces::add);
    return traces;
  }

  /** The ties and the {@code remove-node} ops of a whole stream, in time order. */
  public static List<EdgeEvent> tiesOf(Iterable<EdgeEvent> events, Duration within) {
    Map<String, CoAction> byGraph = new TreeMap<>();
    List<EdgeEvent> ties = new ArrayList<>();
    for (EdgeEvent event : events) {
      byGraph
          .computeIfAbsent(event.graph(), graph -> new CoAction(within))
          .add(event.op(), event.source(), event.target(), event.time());
      if (event.op() == Op.REMOVE_NODE) {
        ties.add(event);
      }
    }
    byGraph.forEach(
        (graph, coAction) ->
            coAction.project(
                Long.MAX_VALUE,
                (later, earlier, time) ->
                    ties.add(new EdgeEvent(graph, Op.ADD, later, earlier, time, 1))));
    ties.sort(Comparator.comparingLong(EdgeEvent::time));
    return ties;
  }

  private void add(Effect kind, String account, String item, long time) {
    kinds.add(kind);
    accounts.add(number(account));
    items.add(number(item));
    times.add(time);
  }

  private int number(String name) {
    int number = numbers.getOrDefault(name, names.size());
    if (number == names.size()) {
      numbers.put(name, number);
      names.add(name);
    }
    return number;
  }

  /** Names break a draw, since numbers depend on the order of arrival. */
  private int compare(int one, int other) {
    int order = Integer.compare(items.getInt(one), items.getInt(other));
    order = order != 0 ? order : Long.compare(times.getLong(one), times.getLong(other));
    order = order != 0 ? order : kinds.get(one).compareTo(kinds.get(other));
    return order != 0
        ? order
        : names.get(accounts.getInt(one)).compareTo(names.get(accounts.getInt(other)));
  }

  /** One item, as its entries go by in time order. */
  private final class Item {
    final int number;
    private final List<Touch> recent = new ArrayList<>();
    private long lastTime;
    private int tieCount;

    Item(int number) {
      this.number = number;
      Trace count = countsByItem.remove(number);
      lastTime = count == null ? Long.MIN_VALUE : count.time;
      tieCount = count == null ? 0 : count.ties;
    }

    void take(int entry, Ties ties) {
      Touch touch =
          new Touch(accounts.getInt(entry), times.getLong(entry), kinds.get(entry) == Effect.TOUCH);
      recent.removeIf(other -> other.account == touch.account || isGoneAt(other, touch.time));
      if (kinds.get(entry) != Effect.WITHDRAWAL) {
        tie(touch, ties);
      }
    }

    private void tie(Touch touch, Ties ties) {
      tieCount = lastTime < touch.time - within ? 0 : tieCount;
      lastTime = Math.max(lastTime, touch.time);
      List<Touch> partners = touch.isNew ? recent : recent.stream().filter(Touch::isNew).toList();
      if (tieCount + partners.size() > MOST_TIES) {
        tieCount = MOST_TIES + 1;
        recent.clear();
        return;
      }
      tieCount += partners.size();
      for (Touch partner : partners) {
        ties.tie(names.get(touch.account), names.get(partner.account), touch.time);
      }
      recent.add(touch);
    }

    void leave(long from, List<Trace> traces) {
      String item = names.get(number);
      for (Touch touch : recent) {
        if (!isGoneAt(touch, from)) {
          traces.add(new Trace(names.get(touch.account), item, touch.time, 0));
        }
      }
      if (tieCount > 0 && lastTime >= from - within) {
        traces.add(new Trace("", item, lastTime, tieCount));
      }
    }

    private boolean isGoneAt(Touch touch, long time) {
      LongList removals = removalsByAccount.isEmpty() ? null : removalsByAccount.get(touch.account);
      return touch.time < time - within
          || (removals != null
              && removals.longStream().anyMatch(at -> touch.time <= at && at < time));
    }
  }
}
