package dev.riftwatch.report;

import dev.riftwatch.report.Attributes.Attribute;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a group is made of, by one column of the {@link Attributes}.
 *
 * @param column null if the table has no header
 * @param shares the commonest values, largest first
 */
public record Makeup(@Nullable String column, List<Share> shares) {
  private static final int MAX_VALUES = 3;
  private static final double LEAST_SHARE = 0.05;
  private static final int MAX_TEXT = 40;
  private static final int MAX_LINES = 4;

  /** A value, and the share of the group's members who have it. Unlisted members count too. */
  public record Share(String value, double share) {}

  private record Ranked(Makeup makeup, double divergence) {}

  /**
   * The group by each column in which some of its members are alike. First comes the column in
   * which it differs most from the whole table, by the Kullback-Leibler terms of the values shown.
   */
  public static List<Makeup> of(Collection<String> members, Attributes attributes) {
    return attributes.traits().stream()
        .map(column -> by(column, members, attributes))
        .filter(ranked -> !ranked.makeup.shares.isEmpty())
        .sorted(Comparator.comparingDouble(Ranked::divergence).reversed())
        .map(Ranked::makeup)
        .toList();
  }

  /** The first few of {@link #of}, each as a line of text. */
  public static List<String> lines(Collection<String> members, Attributes attributes) {
    return of(members, attributes).stream().limit(MAX_LINES).map(Makeup::toString).toList();
  }

  private static Ranked by(Attribute column, Collection<String> members, Attributes attributes) {
    List<Share> shares =
        attributes.count(column, members).entrySet().stream()
            .filter(count -> count.getValue() > 1)
            .map(count -> new Share(count.getKey(), (double) count.getValue() / members.size()))
            .filter(each -> each.share >= LEAST_SHARE)
            .sorted(Comparator.comparingDouble(Share::share).reversed().thenComparing(Share::value))
            .limit(MAX_VALUES)
            .toList();
    double listed = (double) members.stream().filter(attributes::lists).count() / members.size();
    double divergence =
        shares.stream()
            .mapToDouble(
                s -> s.share * Math.log(s.share / listed / attributes.share(column, s.value)))
            .sum();
    return new Ranked(
        new Makeup(attributes.hasHeader() ? column.heading() : null, shares), divergence);
  }

  /** As in "team: 82% support, 11% sales". */
  @Override
  public String toString() {
    return (column == null ? "" : shortened(column) + ": ") + values();
  }

  /** As in "82% support, 11% sales (team)", to follow "is". */
  public String asPredicate() {
    return values() + (column == null ? "" : " (" + shortened(column) + ")");
  }

  private String values() {
    return shares.stream()
        .map(each -> percent(each.share) + " " + shortened(each.value))
        .collect(Collectors.joining(", "));
  }

  static String percent(double share) {
    return Math.round(100 * share) + "%";
  }

  static String shortened(String text) {
    return text.codePointCount(0, text.length()) <= MAX_TEXT
        ? text
        : text.substring(0, text.offsetByCodePoints(0, MAX_TEXT)) + "...";
  }
}
