package dev.riftwatch.monitor;

import static dev.riftwatch.monitor.Traffic.groups;
import static dev.riftwatch.monitor.Traffic.talk;
import static dev.riftwatch.monitor.Watch.SLIDE;
import static dev.riftwatch.monitor.Watch.both;
import static dev.riftwatch.monitor.Watch.settings;
import static dev.riftwatch.monitor.Watch.tie;
import static org.assertj.core.api.Assertions.assertThat;

import dev.riftwatch.event.Alert;
import dev.riftwatch.event.Membership;
import dev.riftwatch.event.Tie;
import dev.riftwatch.event.WindowSummary;
import dev.riftwatch.event.Windowing;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The published membership fits each window, though communities follow the memory. */
class VisitsTest {
  private final Random random = new Random(5);
  private final Traffic traffic = new Traffic(settings(new Windowing(4 * SLIDE, SLIDE)));

  private List<Tie> society() {
    return both(talk(random, 3, groups(6, 30)), talk(random, 0.3, groups(1, 180)));
  }

  private long communityOf(int member) {
    return traffic.ledger.membership.get("n" + member);
  }

  @Test
  void aLongConversationIsAVisitUntilItLeavesTheWindow() {
    traffic.play(20, this::society);
    Map<String, Long> homes = Map.copyOf(traffic.ledger.membership);

    traffic.play(1, () -> both(society(), Collections.nCopies(60, tie(0, 30))));
    assertThat(communityOf(0)).isEqualTo(communityOf(30));
    for (int slide = 0; slide < 4; slide++) {
      traffic.restart();
      traffic.play(1, this::society);
    }

    assertThat(traffic.ledger.membership).isEqualTo(homes);
    assertThat(traffic.after(20 * SLIDE, Membership.class)).hasSize(2);
  }

  @Test
  void windowsThatAFewLongConversationsDecideAreStillFitted() {
    traffic.play(
        24,
        () ->
            both(
                society(),
                talk(random, 0.05, groups(1, 180)).stream()
                    .flatMap(tie -> Collections.nCopies(20, tie).stream())
                    .toList()));

    assertThat(traffic.after(8 * SLIDE, WindowSummary.class))
        .allSatisfy(
            window ->
                assertThat(window.trackedModularity()).isGreaterThan(0.9 * window.modularity()));
    assertThat(traffic.changesAfter(8 * SLIDE)).isEmpty();
  }

  @Test
  void thoseWhoPileOntoAMemberStayInTheirOwnCommunities() {
    traffic.play(20, this::society);
    List<Tie> pileOn =
        IntStream.range(60, 120)
            .mapToObj(member -> Collections.nCopies(30, new Tie("n" + member, "n0")))
            .flatMap(List::stream)
            .toList();

    traffic.play(1, () -> both(society(), pileOn));

    assertThat(traffic.after(0, Alert.class)).hasSize(1);
    assertThat(IntStream.range(60, 120).mapToObj(this::communityOf).distinct()).hasSize(2);
  }
}
