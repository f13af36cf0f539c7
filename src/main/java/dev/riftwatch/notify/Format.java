package dev.riftwatch.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.riftwatch.event.Alert;
import dev.riftwatch.event.Output;
import dev.riftwatch.event.Result;
import dev.riftwatch.event.Surge;
import dev.riftwatch.json.RecordJson;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.UUID;

/** What a webhook expects to be sent. */
public enum Format {
  /** A Slack incoming webhook, which takes one message a second. */
  SLACK,
  /** Alertmanager's API, version 2. */
  ALERTMANAGER,
  /** The alert records themselves, with links. */
  JSON;

  private static final int MOST_ANNOTATED_MEMBERS = 100;

  JsonNode body(Notice notice, Instant now) {
    return switch (this) {
      case SLACK -> SlackMessage.of(notice);
      case ALERTMANAGER -> forAlertmanager(notice, now);
      case JSON -> records(notice);
    };
  }

  /** The least time between two messages. */
  Duration pace() {
    return this == SLACK ? Duration.ofSeconds(1) : Duration.ZERO;
  }

  /** Tells one use of this format from another, without giving the text away. */
  UUID fingerprint(String use) {
    return UUID.nameUUIDFromBytes((this + " " + use).getBytes(UTF_8));
  }

  static String lowerCase(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }

  private static JsonNode records(Notice notice) {
    ObjectNode body =
        RecordJson.MAPPER
            .createObjectNode()
            .put("schema", Output.SCHEMA)
            .put("graph", notice.graph())
            .put("windowEnd", notice.windowEnd().toString())
            .put("url", notice.linkToWindow());
    ArrayNode alerts = body.putArray("alerts");
    for (Notice.NoticeItem item : notice.items()) {
      ObjectNode record = RecordJson.MAPPER.valueToTree(item.record());
      record.put("summary", item.summary()).put("details", item.details());
      alerts.add(record.put("url", notice.linkTo(item)));
    }
    return body;
  }

  private static JsonNode forAlertmanager(Notice notice, Instant now) {
    ArrayNode body = RecordJson.MAPPER.createArrayNode();
    for (Notice.NoticeItem item : notice.items()) {
      Result record = item.record();
      Alert alert = item.alert();
      // By the clock, not the window: an alert that has already ended arrives resolved.
      ObjectNode entry =
          body.addObject()
              .put("startsAt", now.toString())
              .put("endsAt", now.plus(Firing.DURATION).toString())
              .put("generatorURL", notice.linkTo(item));
      // Labels are an alert's identity, so the id makes a repeated delivery harmless.
      ObjectNode labels =
          entry
              .putObject("labels")
              .put("alertname", "RiftwatchCommunityAlert")
              .put("rule", lowerCase(alert.rule()))
              .put("severity", lowerCase(alert.severity()))
              .put("graph", record.graph())
              .put("id", record.id());
      if (alert.community() != null) {
        labels.put("community", alert.community().toString());
      }
      ObjectNode annotations =
          entry
              .putObject("annotations")
              .put("summary", item.summary())
              .put("windowEnd", record.windowEnd().toString());
      if (!item.details().isEmpty()) {
        annotations.put("description", item.details());
      }
      if (alert.surge() != null) {
        addSurge(alert.surge(), labels, annotations);
      }
    }
    return body;
  }

  private static void addSurge(Surge surge, ObjectNode labels, ObjectNode annotations) {
    labels.put("kind", RecordJson.MAPPER.valueToTree(surge.kind()).asText());
    List<String> busiest = surge.members().stream().limit(MOST_ANNOTATED_MEMBERS).toList();
    annotations.put("members", RecordJson.MAPPER.valueToTree(busiest).toString());
    if (surge.target() != null) {
      annotations.put("target", surge.target());
    }
  }
}
