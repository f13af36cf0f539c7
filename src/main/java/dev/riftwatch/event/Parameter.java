package dev.riftwatch.event;

import java.util.Locale;
import java.util.ServiceLoader;
import java.util.regex.Pattern;

/**
 * What a user can set, for a message that says what to change. It prints as the user interface
 * spells it or, in a library with none, as a name in Java. A result never holds one, since it must
 * be the same in both.
 */
public enum Parameter {
  ALERT_SIZE,
  ATTRIBUTES,
  BOOTSTRAP_SERVERS,
  BRIDGES,
  CO_ACTION,
  CRITICAL_SIZE,
  GRAPH,
  GROUP,
  HOST,
  IDS_FROM,
  INPUT_TOPIC,
  KAFKA_CONFIG,
  LATENESS,
  MAX_AGE,
  MAX_EDGES,
  MERGES,
  METRICS_PORT,
  MIN_SIZE,
  OUT,
  OUTPUT_TOPIC,
  PARALLELISM,
  PORT,
  REPORT,
  RESOLUTION,
  SCHEMA_REGISTRY,
  SHARDS,
  SLIDE,
  SPEED,
  SPLITS,
  STATE_DIR,
  THREADS,
  UNTIL_END,
  WARNING_SIZE,
  WINDOW;

  /**
   * How a user interface writes a parameter. It is a service, so that every JVM of a job has it.
   */
  public interface Spelling {
    String of(Parameter parameter);
  }

  /** This parameter with a value, as the user would give it. */
  public String at(Object value) {
    return this + " " + value;
  }

  @Override
  public String toString() {
    return Installed.SPELLING.of(this);
  }

  private static final class Installed {
    static final Spelling SPELLING =
        ServiceLoader.load(Spelling.class, Parameter.class.getClassLoader())
            .findFirst()
            .orElse(Parameter::inCamelCase);
  }

  private String inCamelCase() {
    return Pattern.compile("_(.)")
        .matcher(name().toLowerCase(Locale.ROOT))
        .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
  }
}
