package dev.riftwatch.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.riftwatch.event.CommunityChange;
import dev.riftwatch.event.CommunityChange.Change;
import dev.riftwatch.event.CommunityChange.Community;
import dev.riftwatch.event.Finding;
import dev.riftwatch.event.Membership;
import dev.riftwatch.event.Result;
import dev.riftwatch.event.WindowSummary;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Reads records as a consumer would, and holds them to the rules that consumers rely on. */
final class Ledger implements Consumer<Result> {
  final List<Result> records = new ArrayList<>();
  final Map<String, Long> membership = new TreeMap<>();
  private final Set<Long> alive = new HashSet<>();
  private final Set<Long> retired = new HashSet<>();
  private final Set<String> ids = new HashSet<>();
  private final Map<Long, Integer> sizesJustGiven = new HashMap<>();

  @Override
  public void accept(Result record) {
    records.add(record);
    assertThat(ids.add(record.id())).as("%s is new", record.id()).isTrue();
    if (record.finding() instanceof Membership move) {
      membership.compute(move.node(), (node, before) -> move.community());
    } else if (record.finding() instanceof CommunityChange change) {
      apply(change);
    } else if (record.finding() instanceof WindowSummary window && !window.skipped()) {
      Map<Long, Set<String>> groups = groups();
      assertThat(membership).hasSize(window.nodes());
      assertThat(alive).hasSize(window.communities());

      assertThat(Collections.disjoint(groups.keySet(), retired)).isTrue();
      assertThat(groups.keySet())
          .filteredOn(id -> !alive.contains(id))
          .hasSize(window.unannounced());
      sizesJustGiven.keySet().retainAll(alive);
      sizesJustGiven.forEach(
          (id, size) -> assertThat(groups.getOrDefault(id, Set.of())).hasSize(size));
      sizesJustGiven.clear();
    }
  }

  /** The published members of each id. */
  Map<Long, Set<String>> groups() {
    Map<Long, Set<String>> groups = new TreeMap<>();
    membership.forEach(
        (node, id) -> groups.computeIfAbsent(id, unused -> new HashSet<>()).add(node));
    return groups;
  }

  <T extends Finding> List<T> all(Class<T> type) {
    return records.stream().map(Result::finding).filter(type::isInstance).map(type::cast).toList();
  }

  <T extends Finding> T last(Class<T> type) {
    List<T> all = all(type);
    return all.get(all.size() - 1);
  }

  List<Change> changes() {
    return all(CommunityChange.class).stream().map(CommunityChange::change).toList();
  }

  private static int size(List<Community> communities) {
    return communities.stream().mapToInt(Community::size).sum();
  }

  private void apply(CommunityChange change) {
    List<Long> from = change.from().stream().map(Community::id).toList();
    assertThat(alive.containsAll(from)).as("%s are alive", from).isTrue();
    from.forEach(alive::remove);
    for (Community community : change.to()) {
      assertThat(retired.contains(community.id())).isFalse();
      assertThat(alive.add(community.id())).isTrue();
      sizesJustGiven.put(community.id(), community.size());
    }
    if (change.evidence() != null) {
      assertThat(size(change.from()) - change.left() + change.joined())
          .isEqualTo(size(change.to()));
    }
    from.stream().filter(id -> !alive.contains(id)).forEach(retired::add);
  }
}
