package dev.riftwatch.report;

import dev.riftwatch.event.Mentions;
import dev.riftwatch.event.UserException;
import dev.riftwatch.input.OptionFiles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The user's table of members: an id, and then any columns, of which {@code name} is shown in place
 * of the id. All of it is text from outside, to be escaped wherever it is shown. Immutable.
 *
 * @see Makeup
 * @see Contrast
 */
public final class Attributes {
  /** A table with nobody in it. */
  public static final Attributes NONE = new Attributes(List.of(), false, Map.of());

  private static final String NAME = "name";
  private static final Pattern SURE_HEADING = Pattern.compile("(?i)name|(.*[ _-])?id");

  /** One of the columns after the id. */
  public record Attribute(String heading, int index) {}

  private final List<Attribute> columns;
  private final boolean hasHeader;
  private final Map<String, List<String>> rows;
  private final Optional<Attribute> names;
  private final Map<String, String> namesByMention = new HashMap<>();
  private final Map<Attribute, Map<String, Long>> totals = new HashMap<>();

  private Attributes(List<Attribute> columns, boolean hasHeader, Map<String, List<String>> rows) {
    this.columns = columns;
    this.hasHeader = hasHeader;
    this.rows = rows;
    names = column(NAME);
    traits().forEach(column -> totals.put(column, count(column, rows.keySet())));
    if (names.isPresent()) {
      // Long ids that are cut short alike could be anyone's.
      rows.keySet()
          .forEach(id -> namesByMention.merge(Mentions.of(id), name(id), (one, other) -> ""));
    }
  }

  /**
   * Reads a table in UTF-8, or in UTF-16 with a byte order mark.
   *
   * @throws UserException if the file is not one
   */
  public static Attributes read(Path file) {
    List<List<String>> rows = OptionFiles.rows(file, StandardCharsets.UTF_8);
    try {
      return of(rows);
    } catch (UserException problem) {
      throw new UserException(Sentences.printable(file + ": " + problem.getMessage()), problem);
    }
  }

  /** The table with these rows. Without a header, its columns are column2, column3 and so on. */
  public static Attributes of(List<List<String>> table) {
    List<List<String>> rows = table.stream().dropWhile(title -> title.size() < 2).toList();
    if (rows.isEmpty()) {
      throw new UserException("each row must hold a member's id, and then at least one column");
    }
    boolean hasHeader = startsWithHeader(rows);
    int width = hasHeader ? rows.get(0).size() : rows.stream().mapToInt(List::size).max().orElse(0);
    List<Attribute> columns =
        IntStream.range(1, width)
            .mapToObj(i -> new Attribute(hasHeader ? rows.get(0).get(i) : "column" + (i + 1), i))
            .toList();
    Map<String, List<String>> byId = new HashMap<>();
    for (List<String> row : rows.subList(hasHeader ? 1 : 0, rows.size())) {
      String id = row.get(0);
      require(row.size() <= width, id, "has more cells than the header: put quotes around them");
      require(
          row.stream().allMatch(StandardCharsets.UTF_8.newEncoder()::canEncode),
          id,
          "is not valid text: save the file as UTF-8");
      if (!id.isEmpty()) {
        require(byId.computeIfAbsent(id, unused -> row).equals(row), id, "differs from another");
      }
    }
    return new Attributes(columns, hasHeader, byId);
  }

  public List<Attribute> columns() {
    return columns;
  }

  /** The columns that can describe a group: all but the names. */
  public List<Attribute> traits() {
    return columns.stream().filter(column -> !column.heading.equalsIgnoreCase(NAME)).toList();
  }

  /** The column with this heading, in any case. */
  public Optional<Attribute> column(String heading) {
    return columns.stream().filter(column -> column.heading.equalsIgnoreCase(heading)).findFirst();
  }

  /** Whether the headings are the user's own, and so worth showing. */
  public boolean hasHeader() {
    return hasHeader;
  }

  /** Whether a member has a row. */
  public boolean lists(String id) {
    return rows.containsKey(id);
  }

  /** A member's name or, failing that, the id. */
  public String name(String id) {
    return names.map(column -> value(id, column)).filter(name -> !name.isEmpty()).orElse(id);
  }

  /** The names of those among these members who have one, by id. */
  public SortedMap<String, String> names(Stream<String> members) {
    SortedMap<String, String> found = new TreeMap<>();
    members.filter(id -> !name(id).equals(id)).forEach(id -> found.put(id, name(id)));
    return found;
  }

  /** The members who have a row. */
  public Stream<String> ids() {
    return rows.keySet().stream();
  }

  /** What a member has in the {@link #traits}, by heading, without the blanks. */
  public Map<String, String> traitsOf(String id) {
    Map<String, String> values = new LinkedHashMap<>();
    traits().forEach(column -> values.put(column.heading, value(id, column)));
    values.values().removeIf(String::isEmpty);
    return values;
  }

  /** An alert's message, with names in place of the ids that it mentions. */
  public String withNames(String message) {
    return Mentions.replaceAll(
        message,
        mention -> {
          String name = namesByMention.getOrDefault(mention, "");
          return name.isEmpty() ? mention : Mentions.of(name);
        });
  }

  /** What a member has in a column; empty if it is blank, or the member is not listed. */
  public String value(String id, Attribute column) {
    List<String> row = rows.getOrDefault(id, List.of());
    return column.index < row.size() ? row.get(column.index) : "";
  }

  /** All who have this value in a column, in any case. */
  public Set<String> membersWith(Attribute column, String value) {
    return rows.keySet().stream()
        .filter(id -> value(id, column).equalsIgnoreCase(value))
        .collect(Collectors.toSet());
  }

  /** The share of the whole table that has a value in one of the {@link #traits}. */
  public double share(Attribute trait, String value) {
    return (double) totals.getOrDefault(trait, Map.of()).getOrDefault(value, 0L) / rows.size();
  }

  /** How many of these members have each value of a column. */
  Map<String, Long> count(Attribute column, Collection<String> members) {
    return members.stream()
        .map(id -> value(id, column))
        .filter(value -> !value.isEmpty())
        .collect(Collectors.groupingBy(value -> value, Collectors.counting()));
  }

  /** A header is not a member's row: it starts with no number, and its cells do not come again. */
  private static boolean startsWithHeader(List<List<String>> rows) {
    List<String> first = rows.get(0);
    return first.stream().anyMatch(SURE_HEADING.asMatchPredicate())
        || (!first.get(0).matches("\\d+")
            && rows.stream().skip(1).noneMatch(row -> shareACell(first, row)));
  }

  private static boolean shareACell(List<String> row, List<String> other) {
    return IntStream.range(1, Math.min(row.size(), other.size()))
        .anyMatch(i -> !row.get(i).isEmpty() && row.get(i).equals(other.get(i)));
  }

  private static void require(boolean sound, String id, String problem) {
    if (!sound) {
      throw new UserException("the row of '" + id + "' " + problem);
    }
  }
}
