package dev.riftwatch.input.table;

import com.google.common.base.CharMatcher;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Tidies the cells of a row. */
public final class Cells {
  /** The delimiter that stands for any run of blanks and tabs. */
  public static final char BLANKS = ' ';

  /** A date and its clock, with any half of the day and zone. */
  private static final Pattern TIME =
      Pattern.compile(
          "\\d+[-/.]\\d+[-/.]\\d+ \\d\\d?:\\d\\d\\S*( ([+-]\\d\\d:?\\d\\d|[AaPp][Mm]|[A-Z]{3}|Z))*");

  /** The weight in the attributes that NetworkX writes after an edge. */
  private static final Pattern WEIGHT = Pattern.compile("'weight': (?:np\\.\\w+\\()?([^,})]*)");

  /** Blanks of every width, and the padding and end mark of old files. */
  public static final CharMatcher SPACE =
      CharMatcher.whitespace().or(CharMatcher.anyOf("\0\u001a"));

  private Cells() {}

  /** Drops the blanks around each cell, and empty cells at the end. May reuse the array. */
  static String[] tidy(String[] cells, char delimiter) {
    int count = delimiter == BLANKS ? joinWords(cells) : cells.length;
    for (int i = 0; i < count; i++) {
      cells[i] = SPACE.trimFrom(cells[i]);
    }
    while (count > 0 && cells[count - 1].isEmpty()) {
      count--;
    }
    return count == cells.length ? cells : Arrays.copyOf(cells, count);
  }

  /** Whether tidying takes no notice of a character, wherever it stands. */
  static boolean isOrdinary(char c, char delimiter) {
    return c > '#' && c < '{' && (c != ':' || delimiter != BLANKS);
  }

  /** Moves the words to the front, with a date and its clock as one, and counts them. */
  private static int joinWords(String[] words) {
    int count = 0;
    for (int i = 0; i < words.length && !(count >= 2 && words[i].equals("#")); i++) {
      String word = words[i];
      if (count == 2 && (word.startsWith("{'") || word.equals("{}"))) {
        Matcher weight = WEIGHT.matcher(StringUtils.join(words, ' ', i, words.length));
        words[count] = weight.find() ? weight.group(1) : "";
        return count + 1;
      }
      boolean nearClock = count > 0 && (word.contains(":") || words[count - 1].contains(":"));
      if (nearClock && TIME.matcher(words[count - 1] + " " + word).matches()) {
        words[count - 1] += " " + word;
      } else if (!word.isEmpty()) {
        words[count++] = word;
      }
    }
    return count;
  }
}
