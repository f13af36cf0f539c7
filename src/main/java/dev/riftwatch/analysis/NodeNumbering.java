package dev.riftwatch.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.riftwatch.event.EdgeEvent;
import dev.riftwatch.graph.Dictionary;
import it.unimi.dsi.fastutil.bytes.ByteArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.List;

/** Numbers the ends of events from 0, as they come. Most of the time goes to waiting for memory. */
final class NodeNumbering {
  /** So many events' names are looked up at once, so that their waits overlap. */
  static final int EVENTS_AT_ONCE = 128;

  /** A name that is a whole number is found by its value, up to this many times the names. */
  private static final long VALUES_PER_NAME = 8;

  private static final int NO_VALUE = Integer.MAX_VALUE;

  final Dictionary names = new Dictionary();

  /** By value, one more than a name's number, or 0. It is a cache in front of the dictionary. */
  private int[] byValue = {};

  // By end: two for each event.
  private final int[] values = new int[2 * EVENTS_AT_ONCE];
  private final int[] numbers = new int[values.length];

  // The other names, end to end, and their ends' places.
  private final ByteArrayList sought = new ByteArrayList();
  private final IntArrayList places = new IntArrayList();
  private final int[] bounds = new int[2 * values.length];
  private final int[] found = new int[values.length];

  /** The numbers of each event's source and target, valid until the next call. */
  int[] numbersOf(List<EdgeEvent> events) {
    int ends = 2 * events.size();
    for (int end = 0; end < ends; end++) {
      values[end] = valueOf(nameAt(end, events));
    }
    for (int end = 0; end < ends; end++) {
      numbers[end] = values[end] < byValue.length ? byValue[values[end]] - 1 : Dictionary.ABSENT;
    }
    sought.clear();
    places.clear();
    for (int end = 0; end < ends; end++) {
      if (numbers[end] == Dictionary.ABSENT) {
        bounds[2 * places.size()] = sought.size();
        sought.addElements(sought.size(), nameAt(end, events).getBytes(UTF_8));
        bounds[2 * places.size() + 1] = sought.size();
        places.add(end);
      }
    }
    lookUp();
    return numbers;
  }

  private void lookUp() {
    names.findAll(sought.elements(), bounds, places.size(), found);
    for (int i = 0; i < places.size(); i++) {
      int end = places.getInt(i);
      numbers[end] =
          found[i] != Dictionary.ABSENT
              ? found[i]
              : names.findOrPut(sought.elements(), bounds[2 * i], bounds[2 * i + 1], names.size());
      if (values[end] < Math.min(NO_VALUE, VALUES_PER_NAME * names.size())) {
        byValue = IntArrays.grow(byValue, values[end] + 1);
        byValue[values[end]] = numbers[end] + 1;
      }
    }
  }

  private static String nameAt(int end, List<EdgeEvent> events) {
    EdgeEvent event = events.get(end / 2);
    return end % 2 == 0 ? event.source() : event.target();
  }

  /** The value of up to eight digits with no leading zero, which no other name has. */
  private static int valueOf(String name) {
    if (name.isEmpty() || name.length() > 8 || name.charAt(0) == '0') {
      return NO_VALUE;
    }
    int value = 0;
    for (int i = 0; i < name.length(); i++) {
      int digit = name.charAt(i) - '0';
      if (digit < 0 || digit > 9) {
        return NO_VALUE;
      }
      value = 10 * value + digit;
    }
    return value;
  }
}
