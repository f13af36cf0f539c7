package dev.riftwatch.input.table;

import static dev.riftwatch.input.record.Field.SOURCE;
import static dev.riftwatch.input.record.Field.TARGET;
import static dev.riftwatch.input.record.Field.TIME;
import static dev.riftwatch.input.record.Field.WEIGHT;
import static org.apache.commons.lang3.ArrayUtils.get;

import dev.riftwatch.input.file.Lines;
import dev.riftwatch.input.file.Reading;
import dev.riftwatch.input.json.Queries;
import dev.riftwatch.input.record.BadRecord;
import dev.riftwatch.input.record.Draft;
import dev.riftwatch.input.record.EventRules;
import dev.riftwatch.input.record.Field;
import dev.riftwatch.input.record.InputFormat;
import dev.riftwatch.input.record.Outcome;
import dev.riftwatch.input.record.Setting;
import dev.riftwatch.input.time.TimeParser;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one table: cells divided by commas, semicolons, tabs, bars or blanks. */
public final class TableReader {
  private final Reading reading;
  private final InputFormat format;
  private final EventRules rules;
  private final Layout layout;
  private final List<String> names;
  private final Rows rows;
  private final Decimals decimals;
  private final @Nullable Queries queries;
  private final @Nullable FirstRow firstRow;
  private final Draft draft = new Draft();
  private final Set<Field> present = EnumSet.noneOf(Field.class);
  private final int[] columns;
  private final int width;
  private final boolean listed;
  private final boolean timesArePlain;
  private final boolean timesAreNumbers;
  private final IdColumn sources;
  private final IdColumn targets;

  public TableReader(Reading reading) throws IOException {
    this.reading = reading;
    format = reading.format;
    rules = reading.rules(format);
    List<String> start = reading.file.firstLines();
    Comments comments = new Comments(start);
    layout = new Layouts(reading).find(start, comments::includes);
    names = layout.header().cells();
    present.addAll(layout.columns().keySet());
    columns = Field.ALL.stream().mapToInt(layout::columnOf).toArray();
    Sample sample = layout.sample();
    width = sample.width();
    listed = format.has(Setting.COLUMNS);
    IdColumn.requireSingleIds(sample, layout.columnOf(SOURCE), layout.columnOf(TARGET), format);
    Row first =
        layout.header().line() > 0 || format.has(Setting.HEADER)
            ? null
            : HeaderRows.candidate(sample);
    firstRow = first == null ? null : new FirstRow(first, layout, format);
    Lines lines = new Lines(reading.file.text());
    while (lines.getLineNumber() < layout.header().line() && lines.readLine() != null) {}
    rows = new Rows(lines, sample.delimiter(), comments.counted(sample, reading.out));
    queries = format.hasQueries() ? new Queries(format) : null;
    decimals = new Decimals(format, sample.delimiter());
    layout.cellsOf(WEIGHT).cells().forEach(decimals::observe);
    layout.cellsOf(TIME).cells().forEach(decimals::observe);
    timesArePlain = layout.cellsOf(TIME).mostly(Column::isPlainlyTime);
    timesAreNumbers = TimeParser.readsNumbers(format) && !format.has(Setting.SNAPSHOTS);
    sources = new IdColumn(SOURCE, layout.cellsOf(SOURCE), layout.cellsOf(TARGET));
    targets = new IdColumn(TARGET, layout.cellsOf(TARGET), layout.cellsOf(SOURCE));
    reading.dates.columnIsNamed(layout.header().cell(layout.columnOf(TIME)));
  }

  public void read() throws IOException {
    reading.describe(layout.describe(format));
    Reading.RecordReader row = () -> readRow(rows.cells());
    while (rows.advance()) {
      reading.record(rows.line(), rows, row);
    }
    if (firstRow != null) {
      firstRow.requireEdge();
    }
  }

  private Outcome readRow(String[] cells) throws BadRecord {
    // Files that were joined together repeat their header.
    if (cells.length == 0
        || (cells[0].equals(layout.header().cell(0)) && names.equals(List.of(cells)))) {
      return Outcome.NOTHING;
    } else if (firstRow != null) {
      firstRow.observe(cells, rows.line());
    }
    int weight = columnOf(WEIGHT);
    int time = columnOf(TIME);
    if (!listed && cells.length != width) {
      requireSoundWidth(cells);
      if (names.isEmpty()) {
        weight = cells.length > (reading.timed() ? 3 : 2) && format.reads(WEIGHT) ? 2 : -1;
        time = reading.timed() ? cells.length - 1 : -1;
      }
    }
    draft.clear();
    draft.present.addAll(present);
    draft.source = sources.read(get(cells, columnOf(SOURCE)), rows.toString());
    String target = targets.read(get(cells, columnOf(TARGET)), rows.toString());
    if (target != null) {
      draft.targets.add(target);
    }
    draft.weight = decimals.plain(get(cells, weight));
    draft.time = time(get(cells, time), get(cells, layout.clock()));
    draft.op = get(cells, columnOf(Field.OP));
    draft.graph = get(cells, columnOf(Field.GRAPH));
    boolean isWanted = queries == null || queries.fill(names, List.of(cells), draft);
    return isWanted ? rules.apply(draft, reading.defaultTime(), reading.now) : Outcome.FILTERED;
  }

  @SuppressWarnings("EnumOrdinal") // The position in an array, which is quicker than a map.
  private int columnOf(Field field) {
    return columns[field.ordinal()];
  }

  /** With no header, rows may differ in having a weight; one cut short must not pass for that. */
  private void requireSoundWidth(String[] cells) throws BadRecord {
    int most = !names.isEmpty() ? names.size() : reading.timed() ? 4 : Math.max(3, width);
    boolean lacksTime =
        names.isEmpty()
            && reading.timed()
            && (cells.length < 3 || Column.isPlainlyTime(cells[cells.length - 1]) != timesArePlain);
    if (cells.length > most || lacksTime) {
      String advice = cells.length > most ? ": quote any that holds the delimiter" : "";
      String fault =
          "expected %d cells, not %d".formatted(Math.max(width, names.size()), cells.length);
      throw new BadRecord(BadRecord.MALFORMED, fault + advice);
    }
  }

  private @Nullable String time(@Nullable String cell, @Nullable String clock) throws BadRecord {
    if (cell == null || clock != null || cell.indexOf(':') >= 0) {
      return cell == null || clock == null ? cell : cell + " " + clock;
    }
    // A data frame writes nanoseconds with an exponent, and loses nothing that counts.
    IdColumn.requireUnrounded(cell.contains("e") ? "" : cell);
    return timesAreNumbers ? decimals.plain(cell) : cell;
  }
}
