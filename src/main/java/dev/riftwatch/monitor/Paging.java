package dev.riftwatch.monitor;

import dev.riftwatch.event.Alert.Rule;
import dev.riftwatch.event.Alert.Severity;
import dev.riftwatch.event.Parameter;
import dev.riftwatch.event.UserException;
import java.io.Serializable;
import java.util.EnumSet;
import java.util.Set;

/**
 * Which findings become alerts, and how severe they are. Sizes count the members affected.
 *
 * @param minSize the smallest community that is worth an alert
 * @param warningSize from this size on, a large and sure change is a warning
 * @param criticalSize from this size on, it is critical
 */
public record Paging(Set<Rule> rules, int minSize, int warningSize, int criticalSize)
    implements Serializable {
  /** Every rule, for every announced community. */
  public static final Paging DEFAULT = new Paging(EnumSet.allOf(Rule.class), 1, 10, 100);

  public Paging {
    rules = Set.copyOf(rules);
    if (minSize < 1 || warningSize < 1) {
      throw new UserException(
          "%s and %s must be at least 1".formatted(Parameter.ALERT_SIZE, Parameter.WARNING_SIZE));
    }
    if (criticalSize < warningSize) {
      throw new UserException(
          "%s (%d) must be at least %s (%d)"
              .formatted(
                  Parameter.CRITICAL_SIZE, criticalSize, Parameter.WARNING_SIZE, warningSize));
    }
  }

  boolean wants(Rule rule, int members) {
    return rules.contains(rule) && members >= minSize;
  }

  /** The severity of so many members, a step lower for a slight change and for a doubtful one. */
  Severity severity(int members, boolean isLarge, boolean isSure) {
    int bySize = members >= criticalSize ? 2 : members >= warningSize ? 1 : 0;
    return switch (bySize - (isLarge ? 0 : 1) - (isSure ? 0 : 1)) {
      case 2 -> Severity.CRITICAL;
      case 1 -> Severity.WARNING;
      default -> Severity.INFO;
    };
  }
}
