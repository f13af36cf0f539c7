package dev.riftwatch.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.riftwatch.event.CommunityChange;
import dev.riftwatch.event.CommunityChange.Change;
import dev.riftwatch.event.CommunityChange.Community;
import dev.riftwatch.event.CommunityChange.Evidence;
import dev.riftwatch.event.Finding;
import dev.riftwatch.event.Membership;
import dev.riftwatch.event.Origin;
import dev.riftwatch.event.Rejected;
import dev.riftwatch.event.Result;
import dev.riftwatch.event.WindowSummary;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class SentencesTest {
  private static final WindowSummary.Drift STILL = new WindowSummary.Drift(null, null, null, null);

  private static String sentence(String graph, Finding finding) {
    return Sentences.of(Result.of(graph, Instant.parse("2026-01-01T12:00:00Z"), 0, finding));
  }

  @Test
  void aWindowGivesItsFigures() {
    var window = new WindowSummary(null, true, false, 1200, 5, 5, 1, 0, 0.4, 0.41249, STILL, null);

    assertThat(sentence("default", window))
        .isEqualTo(
            "2026-01-01T12:00:00Z  1,200 members, 5 ties, 1 community, modularity 0.412."
                + " Warming up.");
  }

  @Test
  void aSplitNamesItsPartsAndEvidence() {
    var split =
        new CommunityChange(
            Change.SPLIT,
            List.of(new Community(3, 7, List.of("ann"))),
            List.of(
                new Community(3, 5, List.of("ann", "bob", "cy", "dee")),
                new Community(9, 2, List.of("eve", "fay"))),
            new Evidence(Instant.EPOCH, 25, 1, 1, 0.1, 1e-9, List.of()), 0, 0,
            null);

    assertThat(sentence("chat", split))
        .endsWith(
            "[chat]  Community 3 split into 3 (5 members: ann, bob, cy, ...) and 9 (2 members:"
                + " eve, fay). Ties between the parts went from 25 to 1.");
  }

  @Test
  void controlCharactersNeverReachTheTerminal() {
    String name = "é\033[2J\n\u009b" + (char) 0x202e;

    assertThat(sentence("a\rb", new Membership(name, null)))
        .endsWith("[a\\u000db]  é\\u001b[2J\\u000a\\u009b\\u202e has left.");
    assertThat(Sentences.of(new Rejected("malformed", "\007", new Origin.Line("f", 2), null)))
        .isEqualTo("Rejected f:2 (malformed): \\u0007");
  }
}
