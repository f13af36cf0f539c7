package dev.riftwatch.notify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.riftwatch.event.Alert;
import dev.riftwatch.event.CommunityChange;
import dev.riftwatch.event.CommunityChange.Change;
import dev.riftwatch.event.CommunityChange.Community;
import dev.riftwatch.event.Membership;
import dev.riftwatch.event.Result;
import dev.riftwatch.event.UserException;
import dev.riftwatch.notify.Interests.Lineages;
import dev.riftwatch.report.Attributes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Which alerts page, and what is said about them. */
class InterestsTest {
  private static final Instant START = Instant.parse("2026-01-01T12:00:00Z");

  private final Story story =
      new Story(START).born(1, "a", "b", "c").born(2, "d", "e").born(7, "f").endWindow();

  @Test
  void aWatchFollowsEveryHeirAndNoOther() {
    story.strain(2).endWindow().split(1, 4, "c").endWindow().strain(4).strain(7).endWindow();
    story.merge(2, 4).endWindow().split(2, 5, "d").endWindow().strain(5).strain(7).endWindow();

    assertThat(sent(List.of("community=1"), List.of()).keySet())
        .containsExactly("1 split: “c0”", "4 strains", "4 joined 2", "2 split: “d0”", "5 strains");
  }

  @Test
  void aWatchFollowsARevival() {
    List<Community> old = List.of(new Community(9, 5, List.of()));
    List<Community> again = List.of(new Community(11, 5, List.of()));
    story.add(new CommunityChange(Change.DIED, old, List.of(), null, null, null, null, null));
    story.add(new CommunityChange(Change.BORN, List.of(), again, null, null, null, 9L, null));
    story.endWindow().strain(11).strain(1).endWindow();

    assertThat(sent(List.of("community=9"), List.of()).keySet()).containsExactly("11 strains");
  }

  @Test
  void aMuteCoversThePartsButDoesNotSpreadThroughAMerge() {
    story.split(1, 4, "c").endWindow().strain(4).endWindow();
    story.merge(2, 4).endWindow().strain(2).strain(1).endWindow();

    assertThat(sent(List.of(), List.of("community=1")).keySet())
        .containsExactly("4 joined 2", "2 strains");
  }

  @Test
  void aWatchedMemberCountsWhereTheyAreOrWereLastSeen() {
    story.split(1, 4, "c").endWindow().strain(1).endWindow().leave("c3").endWindow();
    story.strain(4).strain(2).add(Alerts.pileOn("f1", "c3", "d1")).endWindow();
    story.add(Alerts.pileOn("f2", "a1")).endWindow();

    assertThat(sent(List.of("member=c3"), List.of()).keySet())
        .containsExactly("1 split: “c0”", "4 strains", "onto “f1”");
  }

  @Test
  void itTakesMostOfAGroupToMuteIt() {
    story.strain(1).strain(7).add(Alerts.pileOn("x", "a1", "a2", "d1")).endWindow();
    story.add(Alerts.pileOn("y", "a1", "d1")).add(Alerts.pileOn("a5", "d1")).endWindow();

    assertThat(sent(List.of(), List.of("Team=A")).keySet())
        .containsExactly("1 strains", "7 strains", "onto “y”");
  }

  @Test
  void aBlocThatChangesSidesInOneWindowIsDescribed() {
    story.split(1, 4, "c").merge(2, 4).endWindow();

    Map<String, String> sent = sent(List.of(), List.of());
    assertThat(sent.get("1 split: “c0”"))
        .startsWith("Community 1 is 50% a, 50% b (team). Community 4 is 100% c (team).");
    assertThat(sent.get("4 joined 2"))
        .isEqualTo("Community 2 is 50% d, 50% e (team). Community 4 is 100% c (team).");
  }

  @Test
  void aSurgeSaysWhoActsAndWhere() {
    story.add(Alerts.pileOn("f1", "a1", "a2")).endWindow();

    assertThat(sent(List.of(), List.of()).values())
        .containsExactly(
            "Those who act are 100% a (team). The busiest are “Ms a1”, “Ms a2”."
                + " Community 7 is 100% f (team).");
  }

  @Test
  void aSelectorThatCanPickNobodyIsRefused() {
    Attributes table = Attributes.of(story.table());
    Map.of(
            "ann", "write member=ID",
            "community=x", "whole number",
            "teem=a", "name, team",
            "team=z", "nobody")
        .forEach(
            (selector, cause) ->
                assertThatThrownBy(() -> Scope.of(List.of(selector), table))
                    .isInstanceOf(UserException.class)
                    .hasMessageContaining(cause));
  }

  @Test
  void whatAnOutageOfTheMonitorDelayedIsNotHistory() {
    Scope none = Scope.of(List.of(), Attributes.NONE);
    Interests all = new Interests(none, none);
    var late =
        new PublishedWindow(
            new PublishedWindow.WindowId("g", START), START.plusSeconds(7_200), List.of());
    var usual = new AlertFilter(Set.of(), Alert.Severity.INFO, Set.of(), all, null);
    var strict = new AlertFilter(Set.of(), Alert.Severity.INFO, Set.of(), all, Duration.ofHours(1));

    assertThat(usual.isHistory(late, START.minusSeconds(1))).isFalse();
    assertThat(usual.isHistory(late, START.plusSeconds(1))).isTrue();
    assertThat(strict.isHistory(late, START.minusSeconds(1))).isTrue();
  }

  /** The briefings of the alerts that page, by message. */
  private Map<String, String> sent(List<String> watch, List<String> mute) {
    Attributes table = Attributes.of(story.table());
    Interests interests = new Interests(Scope.of(watch, table), Scope.of(mute, table));
    MemberIndex index = new MemberIndex(interests.watch().members());
    WindowAssembler assembler = new WindowAssembler();
    List<PublishedWindow> windows = new ArrayList<>();
    for (Result record : story.take()) {
      if (record.finding() instanceof Membership move) {
        index.add(record.windowEnd(), move);
      } else {
        assembler.add(record, 0).ifPresent(windows::add);
      }
    }
    Map<String, String> sent = new LinkedHashMap<>();
    Lineages lineages = Lineages.NONE;
    for (PublishedWindow window : windows) {
      Lineages before = lineages;
      for (CommunityChange change : window.findings(CommunityChange.class).toList()) {
        lineages = interests.after(lineages, "g", change);
      }
      WindowView view = new WindowView(window, Map.of(), index);
      window
          .findings(Alert.class)
          .filter(interests.in("g", view, before, lineages)::wants)
          .forEach(alert -> sent.put(alert.message(), new Briefing(view, table).on(alert)));
    }
    return sent;
  }
}
