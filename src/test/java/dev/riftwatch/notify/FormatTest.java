package dev.riftwatch.notify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.riftwatch.event.Alert;
import dev.riftwatch.event.Result;
import dev.riftwatch.event.UserException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

class FormatTest {
  private static final Instant END = Instant.parse("2026-01-01T12:00:00Z");

  private static Notice notice(List<Result> alerts) {
    return new Notice(
        alerts.stream()
            .map(r -> new Notice.NoticeItem(r, ((Alert) r.finding()).message(), ""))
            .toList(),
        "https://example.org/rw");
  }

  @Test
  void namesStayTextInSlack() {
    String name = "<!channel> *x* & <https://example.org|y>";
    JsonNode message = Format.SLACK.body(notice(List.of(Alerts.split(name, END, 0, name))), END);

    assertThat(message.at("/blocks/1/text/type").asText()).isEqualTo("plain_text");
    assertThat(message.at("/blocks/1/text/text").asText())
        .isEqualTo("WARNING split: &lt;!channel&gt; *x* &amp; &lt;https://example.org|y&gt;");
    assertThat(message.get("text").asText()).doesNotContain("<");
    assertThat(message.at("/blocks/2/elements/0/text").asText())
        .matches("<https://example.org/rw/#graph=[^<>| ]+\\|Open in the dashboard>");
  }

  @Test
  void aFloodFitsSlacksLimitsWithTheGravestFirst() {
    String graph = "&".repeat(1024);
    List<Result> alerts = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      alerts.add(Alerts.split(graph, END, i, "&".repeat(5000)));
    }
    alerts.add(Alerts.alert(graph, END, 200, Alert.Rule.MERGE, Alert.Severity.CRITICAL, "worst"));
    JsonNode blocks = Format.SLACK.body(notice(alerts), END).get("blocks");

    assertThat(blocks.size()).isLessThanOrEqualTo(50);
    assertThat(blocks.at("/1/text/text").asText()).isEqualTo("CRITICAL merge: worst");
    assertThat(blocks.toString()).contains("And 186 more.").doesNotContainPattern("[^\"]{3001}");
  }

  @Test
  void driftAndASplitOfOneCommunityAreTwoAlertsToAlertmanager() {
    Result drift = Alerts.alert("g", END, 1, Alert.Rule.DRIFT, Alert.Severity.WARNING, "m");
    JsonNode body =
        Format.ALERTMANAGER.body(notice(List.of(Alerts.split("g", END, 0, "m"), drift)), END);

    assertThat(body.findValuesAsText("community")).containsExactly("7", "7");
    assertThat(body.findValuesAsText("rule")).containsExactly("split", "drift");
    assertThat(body.findValuesAsText("id")).hasSize(2).doesNotHaveDuplicates();
  }

  @Test
  void aSurgesActorsAndTargetReachEveryFormatAsText() {
    Result record = Result.of("g", END, 0, Alerts.pileOn("eve", "a", "b"));
    Notice notice =
        new Notice(List.of(new Notice.NoticeItem(record, "named", "<!here> acts")), "/");

    JsonNode alert = Format.ALERTMANAGER.body(notice, END).get(0);
    assertThat(alert.at("/labels/kind").asText()).isEqualTo("pile-on");
    assertThat(alert.at("/annotations/members").asText()).isEqualTo("[\"a\",\"b\"]");
    assertThat(alert.at("/annotations/target").asText()).isEqualTo("eve");
    assertThat(alert.at("/annotations/description").asText()).isEqualTo("<!here> acts");
    assertThat(Format.SLACK.body(notice, END).at("/blocks/2/text/text").asText())
        .isEqualTo("&lt;!here&gt; acts");
    JsonNode json = Format.JSON.body(notice, END).at("/alerts/0");
    assertThat(json.get("summary").asText()).isEqualTo("named");
    assertThat(json.get("message").asText()).isEqualTo("onto “eve”");
  }

  @Test
  void alertsAreRepeatedUntilTheyEnd() {
    Firing firing = new Firing();
    var message = new ConsumerRecord<>("t", 0, 0, new byte[0], new byte[0]);
    Place.Hold hold = new Place.Hold(message, Interests.Lineages.NONE);
    firing.add(new Firing.Fired(notice(List.of(Alerts.split("g", END, 0, "m"))), END, hold));

    assertThat(firing.takeDue(END.plusSeconds(9))).isEmpty();
    assertThat(firing.holds(END.plusSeconds(59))).containsExactly(hold);
    assertThat(firing.holds(END.plusSeconds(60))).isEmpty();
    assertThat(firing.takeDue(END.plusSeconds(889))).hasSize(1);
    assertThat(firing.takeDue(END.plusSeconds(900))).isEmpty();
  }

  @Test
  void linksAndKeysSurviveAnyGraphName() {
    Notice notice = notice(List.of(Alerts.split("é &\n", END, 0, "m")));

    assertThat(notice.idempotencyKey()).isEqualTo("%C3%A9%20%26%0A/1767268800000/alert/0");
    assertThat(Format.JSON.body(notice, END).at("/alerts/0/url").asText())
        .isEqualTo(
            "https://example.org/rw/#graph=%C3%A9%20%26%0A"
                + "&alert=%C3%A9%20%26%0A%2F1767268800000%2Falert%2F0");
  }

  @Test
  void retryAfterIsSecondsOrADate() {
    assertThat(Webhook.askedWait("120", END)).isEqualTo(Duration.ofMinutes(2));
    assertThat(Webhook.askedWait("Thu, 01 Jan 2026 12:00:30 GMT", END)).hasSeconds(30);
    assertThat(Webhook.askedWait("999999999", END)).isEqualTo(Duration.ofHours(1));
    assertThat(Webhook.askedWait("0", END)).isEqualTo(Webhook.BACK_OFF);
    assertThat(Webhook.askedWait("soon", END)).isEqualTo(Webhook.BACK_OFF);
  }

  @Test
  void aBadUrlIsRefusedWithoutBeingQuoted() {
    for (String url : List.of("hooks.example/s3cret", "https://h/s3cret x", "ftp://h/s3cret", "")) {
      assertThatThrownBy(() -> new Webhook(url, Format.SLACK))
          .isInstanceOf(UserException.class)
          .hasMessageNotContaining("s3cret")
          .hasNoCause();
    }
  }
}
