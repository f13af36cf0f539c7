package dev.riftwatch.notify;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.riftwatch.event.Alert;
import dev.riftwatch.json.RecordJson;
import dev.riftwatch.report.Sentences;
import java.util.Comparator;
import java.util.List;

/**
 * A notice in Slack's blocks. Names go into plain-text blocks only, where they cannot become a
 * mention, a link or formatting.
 */
final class SlackMessage {
  /**
   * At three blocks each, this is within Slack's limit of 50, and about as much as anyone reads.
   */
  private static final int MAX_ALERTS = 15;

  /** Slack refuses a message that has a longer text in any block. */
  private static final int MAX_BLOCK_CHARS = 3000;

  /** Escaping can make a text five times as long. */
  private static final int MAX_SENTENCE_CHARS = MAX_BLOCK_CHARS / 5;

  private SlackMessage() {}

  static JsonNode of(Notice notice) {
    List<Notice.NoticeItem> gravestFirst =
        notice.items().stream()
            .sorted(
                Comparator.comparing((Notice.NoticeItem item) -> item.alert().severity())
                    .reversed())
            .toList();
    String heading = plain("riftwatch: " + notice);
    ObjectNode message =
        RecordJson.MAPPER
            .createObjectNode()
            .put("text", heading + "\n" + sentence(gravestFirst.get(0)))
            .put("mrkdwn", false)
            .put("unfurl_links", false)
            .put("unfurl_media", false);
    ArrayNode blocks = message.putArray("blocks");
    addText(blocks, heading);
    for (Notice.NoticeItem item : gravestFirst.stream().limit(MAX_ALERTS).toList()) {
      addText(blocks, sentence(item));
      if (!item.details().isEmpty()) {
        addText(blocks, plain(item.details()));
      }
      addLink(blocks, notice.linkTo(item), "Open in the dashboard");
    }
    if (gravestFirst.size() > MAX_ALERTS) {
      addText(blocks, "And " + (gravestFirst.size() - MAX_ALERTS) + " more.");
      addLink(blocks, notice.linkToWindow(), "See them all in the dashboard");
    }
    return message;
  }

  private static String sentence(Notice.NoticeItem item) {
    Alert alert = item.alert();
    return plain(alert.severity() + " " + Format.lowerCase(alert.rule()) + ": " + item.summary());
  }

  private static void addText(ArrayNode blocks, String text) {
    ObjectNode block = blocks.addObject().put("type", "section");
    block.putObject("text").put("type", "plain_text").put("text", text).put("emoji", false);
  }

  private static void addLink(ArrayNode blocks, String url, String label) {
    String link = "<" + escape(url) + "|" + label + ">";
    if (link.length() <= MAX_BLOCK_CHARS) {
      ObjectNode block = blocks.addObject().put("type", "context");
      block.putArray("elements").addObject().put("type", "mrkdwn").put("text", link);
    }
  }

  private static String plain(String text) {
    String line = Sentences.printable(text);
    boolean fits = line.codePointCount(0, line.length()) <= MAX_SENTENCE_CHARS;
    return escape(
        fits ? line : line.substring(0, line.offsetByCodePoints(0, MAX_SENTENCE_CHARS - 1)) + "…");
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
