package dev.riftwatch.cli;

import dev.riftwatch.event.UserException;
import dev.riftwatch.input.record.InputFormat;
import dev.riftwatch.input.record.Setting;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Writes the settings of the input as the options that give them, ready to paste in a shell. */
enum InputFlags implements Setting.Spelling {
  SPELLING;

  @Override
  public String of(Setting setting, String value) {
    return switch (setting) {
      case UNTIMED -> "riftwatch analyze";
      case BIPARTITE, UNWEIGHTED, SNAPSHOTS -> Flags.named(setting);
      default -> Flags.named(setting) + " " + quoted(value);
    };
  }

  /** The format with this setting, if the option was given; a switch is given if it is true. */
  static InputFormat set(InputFormat format, Setting setting, @Nullable Object value) {
    return set(format, setting, value, text -> text);
  }

  /**
   * The same for a value that must be checked.
   *
   * @param check returns the setting's value, or throws {@link UserException}
   */
  static InputFormat set(
      InputFormat format, Setting setting, @Nullable Object value, UnaryOperator<String> check) {
    if (value == null || value.equals(false)) {
      return format;
    }
    try {
      return format.with(setting, value.equals(true) ? "" : check.apply(value.toString()));
    } catch (UserException e) {
      throw new UserException(Flags.named(setting) + ": " + e.getMessage(), e);
    }
  }

  /** A check that a value is one of these words, in any case. */
  static UnaryOperator<String> oneOf(List<String> words) {
    return text -> {
      String word = text.toLowerCase(Locale.ROOT);
      if (!words.contains(word)) {
        throw new UserException("'" + text + "' is not one of " + String.join(", ", words));
      }
      return word;
    };
  }

  private static String quoted(String value) {
    return value.matches("[\\w.,=/@:-]+") ? value : "'" + value.replace("'", "'\\''") + "'";
  }
}
