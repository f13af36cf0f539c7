package dev.riftwatch.input.table;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.StringArrayHandler;
import dev.riftwatch.event.Limits;
import dev.riftwatch.input.file.Lines;
import dev.riftwatch.input.file.TextFile;
import dev.riftwatch.input.record.BadRecord;
import dev.riftwatch.input.record.Refusal;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table. The CSV parser is fed one line at a time, so that a quote that is never
 * closed costs its own line, and not all those that it would swallow.
 */
public final class Rows {
  /** How many lines a row may take, among lines that a runaway quote has already gone over. */
  private static final int LINES_ON_SECOND_READING = 20;

  private final Lines lines;
  private final char delimiter;
  private final Predicate<String> isComment;
  private String first = "";
  private long firstLine;
  private long swallowedUntil;
  private String feeding = "";
  private int fed;
  private int rowChars;
  private final String[] plainCells = new String[16];

  private Iterator<String[]> parser;

  Rows(Lines lines, char delimiter, Predicate<String> isComment) {
    this.lines = lines;
    this.delimiter = delimiter;
    this.isComment = isComment;
    parser = newParser();
  }

  /** Passes on each row of a file whose rows depend on one another, so that a bad one spoils it. */
  public static void forEach(TextFile file, char delimiter, Consumer<Row> action)
      throws IOException {
    Rows rows = new Rows(new Lines(file.text()), delimiter, Lines::isComment);
    rows.forEach(
        action,
        fault -> {
          throw new Refusal("cannot be read past line " + rows.line() + ": " + fault.getMessage());
        });
  }

  void forEach(Consumer<Row> action, Consumer<BadRecord> faults) throws IOException {
    while (advance()) {
      try {
        Stream.of(new Row(firstLine, List.of(cells()))).filter(r -> r.width() > 0).forEach(action);
      } catch (BadRecord e) {
        faults.accept(e);
      }
    }
  }

  /** Comes to the next row, which may turn out to have no cells; false at the end. */
  boolean advance() throws IOException {
    String line = lines.readLine();
    while (line != null && (line.isBlank() || isComment.test(line))) {
      line = lines.readLine();
    }
    firstLine = lines.getLineNumber();
    first = line == null ? "" : line;
    return line != null;
  }

  long line() {
    return firstLine;
  }

  /** The cells of the row, tidied. Call it once for each row. Reading can go on after a bad one. */
  String[] cells() throws IOException, BadRecord {
    BadRecord.requireFit(first.length());
    String[] plain = splitIfPlain(first);
    if (plain != null) {
      return plain;
    } else if (first.indexOf('"') < 0) {
      return Cells.tidy(StringUtils.splitPreserveAllTokens(untabbed(first), delimiter), delimiter);
    }
    try {
      rowChars = 0;
      feed(first);
      return Cells.tidy(parser.next(), delimiter);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (CsvParseException e) {
      if (e.getCause() instanceof TextFile.EndOfPreview end) {
        throw end;
      } else if (lines.getLineNumber() > firstLine) {
        swallowedUntil = Math.max(swallowedUntil, lines.getLineNumber());
        lines.reset();
      }
      parser = newParser();
      throw new BadRecord(BadRecord.MALFORMED, "a quote is not closed, or text follows it");
    }
  }

  /** The row's first line, as it is written. */
  @Override
  public String toString() {
    return first;
  }

  /**
   * The cells of a line that has nothing to unquote or to tidy, or else null. Most lines are such,
   * and this one pass takes a third of the time of a library's splitter and the tidying.
   */
  private String @Nullable [] splitIfPlain(String line) {
    int count = 0;
    for (int i = 0, from = 0; i <= line.length(); i++) {
      char c = i < line.length() ? line.charAt(i) : delimiter;
      if (c == delimiter && i > from && count < plainCells.length) {
        plainCells[count++] = line.substring(from, i);
        from = i + 1;
      } else if (c == delimiter || !Cells.isOrdinary(c, delimiter)) {
        return null;
      }
    }
    return Arrays.copyOf(plainCells, count);
  }

  private String untabbed(String line) {
    return delimiter == Cells.BLANKS ? line.replace('\t', ' ') : line;
  }

  private void feed(@Nullable String line) {
    boolean again =
        firstLine < swallowedUntil && lines.getLineNumber() - firstLine >= LINES_ON_SECOND_READING;
    if (line == null || again || rowChars + line.length() > Limits.MAX_RECORD_BYTES) {
      throw new CsvParseException("unclosed quote");
    }
    rowChars += line.length() + 1;
    feeding = untabbed(line);
    fed = 0;
  }

  private Iterator<String[]> newParser() {
    return CsvReader.builder()
        .fieldSeparator(delimiter)
        .trimWhitespacesAroundQuotes(true)
        .skipEmptyLines(false)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .build(StringArrayHandler.of(row -> row.maxFields(Limits.MAX_RECORD_BYTES + 1)), new Feed())
        .iterator();
  }

  /** Gives the parser the row's first line, and more only if it asks: that is, inside quotes. */
  private final class Feed extends Reader {
    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
      if (fed > feeding.length()) {
        if (lines.getLineNumber() == firstLine) {
          lines.mark(4 * Limits.MAX_RECORD_BYTES);
        }
        feed(lines.readLine());
      }
      int count = Math.min(length, feeding.length() - fed);
      feeding.getChars(fed, fed + count, buffer, offset);
      if (count < length) {
        buffer[offset + count++] = '\n';
      }
      fed += count;
      return count;
    }

    @Override
    public void close() {}
  }
}
