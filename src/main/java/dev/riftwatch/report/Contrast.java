package dev.riftwatch.report;

import dev.riftwatch.report.Attributes.Attribute;
import java.util.Collection;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The value of the {@link Attributes} that best tells two groups apart.
 *
 * @param column null if the table has no header
 * @param first the share of the first group that has the value
 * @param second the same of the second group
 */
public record Contrast(@Nullable String column, String value, double first, double second) {
  private static final double LEAST_GAP = 0.25;

  /** In standard errors. Of the many values that are tried, some differ by chance. */
  private static final double LEAST_Z = 3;

  /** None if no value's shares differ by much, and by more than chance would give. */
  public static Optional<Contrast> between(
      Collection<String> first, Collection<String> second, Attributes attributes) {
    return attributes.traits().stream()
        .flatMap(column -> in(column, first, second, attributes))
        .filter(each -> each.gap() >= LEAST_GAP && each.z(first.size(), second.size()) >= LEAST_Z)
        .max(Comparator.comparingDouble(Contrast::gap));
  }

  private static Stream<Contrast> in(
      Attribute column,
      Collection<String> first,
      Collection<String> second,
      Attributes attributes) {
    Map<String, Long> inFirst = attributes.count(column, first);
    Map<String, Long> inSecond = attributes.count(column, second);
    return Stream.concat(inFirst.keySet().stream(), inSecond.keySet().stream())
        .sorted()
        .map(
            value ->
                new Contrast(
                    attributes.hasHeader() ? column.heading() : null,
                    value,
                    (double) inFirst.getOrDefault(value, 0L) / first.size(),
                    (double) inSecond.getOrDefault(value, 0L) / second.size()));
  }

  private double gap() {
    return Math.abs(first - second);
  }

  /** The two-proportion z statistic. */
  private double z(int firstSize, int secondSize) {
    double pooled = (first * firstSize + second * secondSize) / (firstSize + secondSize);
    return gap() / Math.sqrt(pooled * (1 - pooled) * (1.0 / firstSize + 1.0 / secondSize));
  }

  /** As in "team sales is 4% of community 3 and 90% of community 9". */
  public String describe(String firstGroup, String secondGroup) {
    return "%s is %s of %s and %s of %s"
        .formatted(
            (column == null ? "" : Makeup.shortened(column) + " ") + Makeup.shortened(value),
            Makeup.percent(first),
            firstGroup,
            Makeup.percent(second),
            secondGroup);
  }
}
