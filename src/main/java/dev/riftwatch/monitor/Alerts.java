package dev.riftwatch.monitor;

import dev.riftwatch.drift.DriftDetector;
import dev.riftwatch.event.Alert;
import dev.riftwatch.event.Alert.Rule;
import dev.riftwatch.event.Alert.Severity;
import dev.riftwatch.event.CommunityChange;
import dev.riftwatch.event.CommunityChange.Community;
import dev.riftwatch.event.CommunityChange.Evidence;
import dev.riftwatch.event.EvidenceText;
import dev.riftwatch.event.Mentions;
import dev.riftwatch.event.Surge;
import dev.riftwatch.tracking.Sensitivity;
import dev.riftwatch.tracking.lifecycle.DriftShares;
import dev.riftwatch.tracking.lifecycle.Publication;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides which findings are worth a person's attention, and puts them into words. */
final class Alerts {
  private static final int NAMED_PARTS = 3;
  private static final int NAMED_MEMBERS = 3;

  // A change is large from these on: the share of members outside the largest part, the level of
  // strain, the share of the baseline that modularity moved by, and the multiple of the expected.
  private static final double LARGE_PARTS = 0.2;
  private static final double LARGE_STRAIN = 0.75;
  private static final double LARGE_DRIFT = 0.1;
  private static final double LARGE_SURGE = 5;

  // A change is sure if it would pass at the default sensitivity, which is about four deviations.
  private static final double SURE_P = Sensitivity.NORMAL.falseAlarmRate();
  private static final double SURE_Z = 4;

  private final Paging paging;

  Alerts(Paging paging) {
    this.paging = paging;
  }

  /** The alert for a change whose record has this id. */
  Optional<Alert> about(CommunityChange change, String changeId) {
    Evidence evidence = change.evidence();
    if (evidence == null) {
      return Optional.empty();
    }
    boolean split = change.change() == CommunityChange.Change.SPLIT;
    Rule rule = split ? Rule.SPLIT : Rule.MERGE;
    int members = change.to().stream().mapToInt(Community::size).sum();
    long id = change.to().get(0).id();
    String grounds = EvidenceText.clause(evidence, change.change(), Long::toString);
    String message =
        split
            ? "Community %s has split into %s%s.".formatted(id, parts(change.to()), grounds)
            : "Communities %s have merged into community %s, of %s members%s."
                .formatted(parts(change.from()), id, members, grounds);
    Severity severity =
        paging.severity(
            members, areEven(split ? change.to() : change.from()), isSure(evidence.pValue()));
    return Optional.of(new Alert(rule, severity, id, changeId, message, null))
        .filter(alert -> paging.wants(rule, members));
  }

  /** The alert for a window that opens an episode of drift, with those who account for it. */
  Optional<Alert> about(
      DriftDetector.Deviation drift,
      double modularity,
      int members,
      List<DriftShares.Share> shares) {
    if (!paging.wants(Rule.DRIFT, members)) {
      return Optional.empty();
    }
    boolean fell = drift.zScore() < 0;
    String message =
        String.format(
            Locale.ROOT,
            "Modularity has %s to %.3f from a baseline of %.3f, %.0f times its usual noise: %s.%s",
            fell ? "fallen" : "risen",
            modularity,
            drift.baseline(),
            Math.abs(drift.zScore()),
            fell ? "communities are blurring" : "communities are closing in on themselves",
            accounts(shares));
    Long first = shares.isEmpty() ? null : shares.get(0).community().id();
    boolean isLarge = Math.abs(modularity - drift.baseline()) >= LARGE_DRIFT * drift.baseline();
    Severity severity = paging.severity(members, isLarge, Math.abs(drift.zScore()) >= SURE_Z);
    return Optional.of(new Alert(Rule.DRIFT, severity, first, null, message, null));
  }

  Optional<Alert> about(Publication.Strained community) {
    Alert.Strain strain = community.strain();
    List<String> sides =
        strain.sides().stream().map(side -> members(side.size(), side.topMembers())).toList();
    List<String> holding =
        strain.holdingTies().stream()
            .limit(NAMED_MEMBERS)
            .map(tie -> Mentions.of(tie.source()) + " with " + Mentions.of(tie.target()))
            .toList();
    String message =
        "Community %s is pulling apart, with %s on one side and %s on the other%s."
            .formatted(
                community.id(),
                sides.get(0),
                sides.get(1),
                holding.isEmpty()
                    ? ""
                    : "; the strongest ties that still hold it together are " + listed(holding));
    return Optional.of(
            new Alert(
                Rule.STRAIN,
                paging.severity(
                    community.size(), strain.level() >= LARGE_STRAIN, isSure(community.pValue())),
                community.id(),
                null,
                message,
                strain))
        .filter(alert -> paging.wants(Rule.STRAIN, community.size()));
  }

  Optional<Alert> about(Publication.Surging surging) {
    if (!paging.wants(Rule.SURGE, surging.affected())) {
      return Optional.empty();
    }
    Surge surge = RecordSize.fit(surging.surge());
    Community community = surging.community();
    String place = community == null ? "a group" : "community " + parts(List.of(community));
    String actors = members(surge.size(), surge.members());
    String what =
        switch (surge.kind()) {
          case RING ->
              "A ring of %d members (%s) has formed%s"
                  .formatted(surge.size(), actors, community == null ? "" : " within " + place);
          case RAID ->
              "A raid by %d members (%s) has hit %s".formatted(surge.size(), actors, place);
          case FLOOD ->
              "A flood of %d members (%s) has hit %s".formatted(surge.size(), actors, place);
          case PILE_ON ->
              "%d members (%s) are piling onto %s"
                  .formatted(
                      surge.size(), actors, Mentions.of(Objects.requireNonNull(surge.target())));
        };
    String message =
        "%s: since %s their talk has had a weight of %s, where their past would give %s.%s"
            .formatted(
                what,
                surge.since(),
                rounded(surge.weightNow()),
                rounded(surge.weightExpected()),
                newcomers(surge));
    return Optional.of(
        new Alert(
            Rule.SURGE,
            paging.severity(
                surging.affected(),
                surge.weightNow() >= LARGE_SURGE * surge.weightExpected(),
                true),
            community == null ? null : community.id(),
            null,
            message,
            null,
            surge));
  }

  /** Whether the parts after the first, which is the largest, are a fair share of the whole. */
  private static boolean areEven(List<Community> parts) {
    int whole = parts.stream().mapToInt(Community::size).sum();
    return whole - parts.get(0).size() >= LARGE_PARTS * whole;
  }

  private static boolean isSure(@Nullable Double pValue) {
    return pValue != null && pValue <= SURE_P;
  }

  private static String newcomers(Surge surge) {
    if (surge.newcomers() == 0) {
      return "";
    }
    return surge.newcomers() == surge.size()
        ? " All of them are new to the graph."
        : " %d of them %s new to the graph."
            .formatted(surge.newcomers(), surge.newcomers() == 1 ? "is" : "are");
  }

  /** To three digits, since weights come in any unit. */
  private static String rounded(double weight) {
    return BigDecimal.valueOf(weight)
        .round(new MathContext(3))
        .stripTrailingZeros()
        .toPlainString();
  }

  private static String accounts(List<DriftShares.Share> shares) {
    List<String> named =
        shares.stream()
            .limit(NAMED_PARTS)
            .map(
                share ->
                    "from %d%% to %d%% in community %s"
                        .formatted(
                            Math.round(100 * share.insideBefore()),
                            Math.round(100 * share.insideNow()),
                            parts(List.of(share.community()))))
            .toList();
    return named.isEmpty()
        ? ""
        : " Most of all, the share of contacts that stay inside went " + listed(named) + ".";
  }

  private static String parts(List<Community> parts) {
    List<String> named = new ArrayList<>();
    for (Community part : parts.subList(0, Math.min(parts.size(), NAMED_PARTS))) {
      named.add("%s (%s)".formatted(part.id(), members(part.size(), part.topMembers())));
    }
    if (parts.size() > NAMED_PARTS) {
      named.add(parts.size() - NAMED_PARTS + " more");
    }
    return listed(named);
  }

  /** As in "“ann”, “bob”, “cy” and 12 others". */
  private static String members(int size, List<String> top) {
    List<String> named =
        new ArrayList<>(top.stream().limit(NAMED_MEMBERS).map(Mentions::of).toList());
    int others = size - named.size();
    if (others > 0) {
      named.add(others + (others == 1 ? " other" : " others"));
    }
    return size == 0 ? "nobody active" : listed(named);
  }

  private static String listed(List<String> items) {
    int last = items.size() - 1;
    return last == 0
        ? items.get(0)
        : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
  }
}
