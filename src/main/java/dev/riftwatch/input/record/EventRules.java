package dev.riftwatch.input.record;

import static dev.riftwatch.input.record.BadRecord.quote;

import dev.riftwatch.event.EdgeEvent;
import dev.riftwatch.event.Limits;
import dev.riftwatch.event.Op;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What a record's fields mean, whatever format they came in. Not thread-safe. */
public final class EventRules {
  /** Reads the text of a time as milliseconds since the epoch. */
  public interface Times {
    long parse(String text) throws BadRecord;
  }

  /** In place of a default time: the record must have its own. */
  public static final long NO_TIME = -1;

  private static final long MAX_FUTURE = Limits.MAX_FUTURE.toMillis();

  private final InputFormat format;
  private final Times times;
  private final @Nullable IdLists lists;
  private final boolean mayHoldLists;
  private final boolean targetsAreNodes;
  private final String sourceSide;
  private final String targetSide;
  private final Set<Field> required = EnumSet.noneOf(Field.class);

  public EventRules(InputFormat format, Times times) {
    this.format = format;
    this.times = times;
    String marks = format.get(Setting.SPLIT, "");
    lists = marks.isEmpty() ? null : new IdLists(marks);
    mayHoldLists = !format.has(Setting.SPLIT);
    targetsAreNodes = !format.has(Setting.CO_ACTION); // An item may have an account's id.
    sourceSide = format.has(Setting.BIPARTITE) ? "source:" : "";
    targetSide = format.has(Setting.BIPARTITE) ? "target:" : "";
    Field.ALL.stream().filter(format::requires).forEach(required::add);
  }

  /** A record's events. It counts as skipped, once, only if none of them is of use. */
  public Outcome apply(Draft draft, long defaultTime, long now) throws BadRecord {
    if (draft.fault != null) {
      throw draft.fault;
    }
    Op op = op(given(Field.OP, draft.op, draft));
    String source = id(Field.SOURCE, draft.source);
    List<String> targets =
        lists == null ? draft.targets : draft.targets.stream().flatMap(lists::split).toList();
    if (op != Op.REMOVE_NODE && targets.isEmpty()) {
      boolean optional = format.names(Field.TARGET) && !required.contains(Field.TARGET);
      if (optional
          || draft.listsTargets
          || (lists != null && draft.present.contains(Field.TARGET))) {
        return Outcome.NO_TARGETS;
      }
      throw missing(Field.TARGET);
    }
    String named = given(Field.GRAPH, draft.graph, draft);
    String graph =
        named == null || named.isEmpty() ? EdgeEvent.DEFAULT_GRAPH : id(Field.GRAPH, named);
    long time = time(draft.time, defaultTime, now);
    double weight = op == Op.ADD ? weight(given(Field.WEIGHT, draft.weight, draft)) : 1;
    String from = onSide(sourceSide, source);
    if (op == Op.REMOVE_NODE) {
      return Outcome.of(List.of(new EdgeEvent(graph, op, from, "", time, weight)));
    }
    if (targets.size() == 1) {
      return outcomeOf(new EdgeEvent(graph, op, from, target(targets.get(0)), time, weight));
    }
    List<Outcome> each = new ArrayList<>();
    for (String target : targets) {
      each.add(outcomeOf(new EdgeEvent(graph, op, from, target(target), time, weight)));
    }
    List<EdgeEvent> events =
        each.stream().flatMap(one -> one.events().stream()).distinct().toList();
    return events.isEmpty() ? each.get(0) : Outcome.of(events);
  }

  private Outcome outcomeOf(EdgeEvent event) {
    if (event.source().equals(event.target()) && targetsAreNodes) {
      return Outcome.SELF_LOOP;
    } else if (isExcluded(sourceSide, event.source()) || isExcluded(targetSide, event.target())) {
      return Outcome.EXCLUDED;
    }
    return event.weight() == 0 ? Outcome.ZERO_WEIGHT : Outcome.of(List.of(event));
  }

  /** The op of this name, if there is one. */
  public static @Nullable Op opNamed(String name) {
    return switch (name.strip().toLowerCase(Locale.ROOT)) {
      case "add", "+", "" -> Op.ADD;
      case "remove", "-" -> Op.REMOVE;
      case "retract" -> Op.RETRACT;
      case "remove-node", "remove_node" -> Op.REMOVE_NODE;
      default -> null;
    };
  }

  /** A misspelt name must not pass for the field's default. */
  private @Nullable String given(Field field, @Nullable String value, Draft draft)
      throws BadRecord {
    if (value == null && required.contains(field) && !draft.present.contains(field)) {
      throw missing(field).advising("if it may be left out, put a ? after its name");
    }
    return value;
  }

  private static String onSide(String side, String id) throws BadRecord {
    return side.isEmpty() ? id : Ids.checked("id", side + id);
  }

  /** The list may name a node as the input does, or as the results do. */
  private boolean isExcluded(String side, String node) {
    Set<String> ids = format.excluded();
    return !ids.isEmpty() && (ids.contains(node) || ids.contains(node.substring(side.length())));
  }

  private String id(Field field, @Nullable String text) throws BadRecord {
    if (text == null) {
      throw missing(field);
    }
    return Ids.checked(field, text);
  }

  private String target(String text) throws BadRecord {
    String id = Ids.checked(Field.TARGET, text);
    if (mayHoldLists && IdLists.holdsAddresses(id)) {
      String marks = StringUtils.containsAny(id, IdLists.USUAL_MARKS) ? IdLists.USUAL_MARKS : " ";
      String fault = "the target " + quote(id) + " is several addresses";
      throw new BadRecord(BadRecord.BAD_ID, fault, Setting.SPLIT.at(marks));
    }
    return onSide(targetSide, id);
  }

  private long time(@Nullable String text, long defaultTime, long now) throws BadRecord {
    boolean given = text != null && !text.isBlank();
    if (!given && defaultTime == NO_TIME) {
      throw missing(Field.TIME);
    }
    long time = text != null && given ? times.parse(text.strip()) : defaultTime;
    if (time - MAX_FUTURE > now) {
      String fault = " is more than a day ahead: check the clock, and the unit";
      throw new BadRecord(BadRecord.FUTURE, Instant.ofEpochMilli(time) + fault);
    }
    return time;
  }

  private static double weight(@Nullable String text) throws BadRecord {
    double weight = text == null || text.isBlank() ? 1 : Numbers.parse(text.strip());
    if (weight < 0) {
      throw new BadRecord(BadRecord.NEGATIVE_WEIGHT, "the weight " + text + " is negative");
    } else if (weight != 0 && !Limits.isWeight(weight)) {
      String fault = "the weight " + quote(text) + " is not a number from 1e-12 to 1e18";
      throw new BadRecord(BadRecord.BAD_WEIGHT, fault, Setting.UNWEIGHTED.at(""));
    }
    return weight;
  }

  private static Op op(@Nullable String text) throws BadRecord {
    Op op = text == null ? Op.ADD : opNamed(text);
    if (op == null) {
      String fault = quote(text) + " is not add, remove, retract or remove-node";
      throw new BadRecord(BadRecord.BAD_OP, fault);
    }
    return op;
  }

  private BadRecord missing(Field field) {
    String place = format.names(field) ? " at " + format.pathOf(field) : "";
    return new BadRecord(BadRecord.MISSING_FIELD, "there is no " + field + place);
  }
}
