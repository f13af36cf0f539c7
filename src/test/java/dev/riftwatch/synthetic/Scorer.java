package dev.riftwatch.synthetic;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.riftwatch.event.Alert;
import dev.riftwatch.event.CommunityChange;
import dev.riftwatch.event.CommunityChange.Community;
import dev.riftwatch.event.Membership;
import dev.riftwatch.event.Result;
import dev.riftwatch.event.WindowSummary;
import dev.riftwatch.synthetic.Truth.Planted;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Judges one graph's records against the truth, by the rules in docs/alerts.md. */
public final class Scorer {
  private static final double LEAST_JACCARD = 0.5;
  private static final int GRACE_SLIDES = 3;
  private static final int WARNING_SLIDES = 2;

  /** A member's community in the truth and in the records. */
  private record Labels(int planted, long reported) {}

  private final Truth truth;
  private final long patience;
  private final List<Planted> unmatched;
  private final Map<String, Long> membership = new HashMap<>();
  private final List<Membership> moves = new ArrayList<>();
  private final List<CommunityChange> changes = new ArrayList<>();
  private final List<Result> alerts = new ArrayList<>();
  private final List<Double> splitDelays = new ArrayList<>();
  private int wrong;
  private int warnedSplits;

  private Scorer(Truth truth) {
    this.truth = truth;
    long window = Objects.requireNonNull(truth.windowMs(), "the window must be bounded");
    patience = window + GRACE_SLIDES * truth.slideMs();
    unmatched = new ArrayList<>(truth.changes());
  }

  /** Scores records that include membership. Changes reported while warming up do not count. */
  public static Score score(Iterable<Result> records, Truth truth) {
    Scorer scorer = new Scorer(truth);
    records.forEach(scorer::read);
    int missed = scorer.unmatched.size();
    return new Score(
        truth.changes().size() - missed,
        scorer.wrong,
        missed,
        scorer.splitDelays,
        scorer.warnedSplits,
        scorer.nmi(),
        scorer.alerts);
  }

  private void read(Result record) {
    if (record.finding() instanceof Membership move) {
      moves.add(move);
    } else if (record.finding() instanceof CommunityChange change) {
      changes.add(change);
    } else if (record.finding() instanceof Alert) {
      alerts.add(record);
    } else if (record.finding() instanceof WindowSummary window) {
      if (window.warmingUp()) {
        changes.clear();
      }
      close(record.windowEnd().toEpochMilli());
    }
  }

  /** Communities that end are judged by the window before, and those that begin by this one. */
  private void close(long end) {
    judge(Scenario.Change.MERGED, CommunityChange::from, end);
    judge(Scenario.Change.DIED, CommunityChange::from, end);
    moves.forEach(move -> membership.compute(move.node(), (node, before) -> move.community()));
    judge(Scenario.Change.SPLIT, CommunityChange::to, end);
    judge(Scenario.Change.BORN, CommunityChange::to, end);
    moves.clear();
    changes.clear();
  }

  private void judge(
      Scenario.Change kind, Function<CommunityChange, List<Community>> parts, long end) {
    for (CommunityChange change : changes) {
      if (change.change().name().equals(kind.name())) {
        Optional<Planted> match = match(kind, parts.apply(change), end);
        match.ifPresentOrElse(planted -> credit(planted, change, end), () -> wrong++);
      }
    }
  }

  private Optional<Planted> match(Scenario.Change kind, List<Community> parts, long end) {
    List<Set<String>> reported = parts.stream().map(part -> members(part.id())).toList();
    return unmatched.stream()
        .filter(planted -> planted.change() == kind)
        .filter(planted -> planted.begins() < end && end <= planted.ends() + patience)
        .filter(planted -> planted.parts().stream().allMatch(part -> isAmong(part, reported)))
        .findFirst();
  }

  private void credit(Planted planted, CommunityChange change, long end) {
    unmatched.remove(planted);
    if (planted.change() == Scenario.Change.SPLIT) {
      splitDelays.add((double) (end - planted.begins()) / truth.slideMs());
      long latest = end - WARNING_SLIDES * truth.slideMs();
      warnedSplits += wasStrained(change.from().get(0).id(), planted.begins(), latest) ? 1 : 0;
    }
  }

  private boolean wasStrained(long community, long after, long latest) {
    return alerts.stream()
        .anyMatch(
            record ->
                record.finding() instanceof Alert alert
                    && alert.rule() == Alert.Rule.STRAIN
                    && Objects.equals(alert.community(), community)
                    && record.windowEnd().toEpochMilli() > after
                    && record.windowEnd().toEpochMilli() <= latest);
  }

  /** Empty for a community that is alive with no member present. */
  private Set<String> members(long community) {
    Set<String> members = new HashSet<>();
    membership.forEach(
        (node, id) -> {
          if (id == community) {
            members.add(node);
          }
        });
    return members;
  }

  private static boolean isAmong(List<String> planted, List<Set<String>> reported) {
    return reported.stream().anyMatch(part -> jaccard(planted, part) >= LEAST_JACCARD);
  }

  private static double jaccard(List<String> planted, Set<String> reported) {
    double common = (double) planted.stream().filter(reported::contains).count();
    return common / (planted.size() + reported.size() - common);
  }

  /** Mutual information over the mean of the two entropies; 0 if no member is in both. */
  private double nmi() {
    List<Labels> labels = new ArrayList<>();
    for (int planted = 0; planted < truth.finalCommunities().size(); planted++) {
      for (String member : truth.finalCommunities().get(planted)) {
        if (membership.containsKey(member)) {
          labels.add(new Labels(planted, membership.get(member)));
        }
      }
    }
    double apart = entropy(labels, Labels::planted) + entropy(labels, Labels::reported);
    if (apart == 0) {
      return labels.isEmpty() ? 0 : 1;
    }
    return 2 * (apart - entropy(labels, Function.identity())) / apart;
  }

  private static <K> double entropy(List<Labels> labels, Function<Labels, K> key) {
    return labels.stream().collect(groupingBy(key, counting())).values().stream()
        .mapToDouble(count -> (double) count / labels.size())
        .map(share -> -share * Math.log(share))
        .sum();
  }
}
