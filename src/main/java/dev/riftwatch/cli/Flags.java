package dev.riftwatch.cli;

import dev.riftwatch.event.Parameter;
import java.util.Locale;

/** Writes each parameter as the option that sets it. */
public final class Flags implements Parameter.Spelling {
  @Override
  public String of(Parameter parameter) {
    return named(parameter);
  }

  static String named(Enum<?> setting) {
    return "--" + setting.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
