package dev.riftwatch.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.riftwatch.event.Alert;
import dev.riftwatch.event.Result;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.List;

/**
 * One message: the alerts of one window of one graph, in the order in which they were published.
 *
 * @param dashboard the dashboard's address, as the message's readers reach it
 */
record Notice(List<NoticeItem> items, String dashboard) {
  /**
   * An alert, as a person is to read it.
   *
   * @param summary its message, with names in place of ids
   * @param details who its communities and actors are; may be empty
   */
  record NoticeItem(Result record, String summary, String details) {
    Alert alert() {
      return (Alert) record.finding();
    }
  }

  /** A notice for each alert. */
  List<Notice> singly() {
    return items.stream().map(item -> new Notice(List.of(item), dashboard)).toList();
  }

  String graph() {
    return items.get(0).record.graph();
  }

  Instant windowEnd() {
    return items.get(0).record.windowEnd();
  }

  /** The first alert's id, in characters that a header can carry. */
  String idempotencyKey() {
    return encode(items.get(0).record.id()).replace("%2F", "/");
  }

  String linkToWindow() {
    return linkToGraph() + "&at=" + encode(windowEnd().toString());
  }

  String linkTo(NoticeItem item) {
    return linkToGraph() + "&alert=" + encode(item.record.id());
  }

  private String linkToGraph() {
    return dashboard + (dashboard.endsWith("/") ? "" : "/") + "#graph=" + encode(graph());
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  @Override
  public String toString() {
    return "%d %s for graph '%s' at %s"
        .formatted(items.size(), items.size() == 1 ? "alert" : "alerts", graph(), windowEnd());
  }
}
