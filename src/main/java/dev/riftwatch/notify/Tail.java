package dev.riftwatch.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.riftwatch.event.Alert;
import dev.riftwatch.event.CommunityChange;
import dev.riftwatch.event.Membership;
import dev.riftwatch.event.Output;
import dev.riftwatch.event.Parameter;
import dev.riftwatch.event.Result;
import dev.riftwatch.event.UserException;
import dev.riftwatch.json.RecordJson;
import dev.riftwatch.kafka.Follower;
import dev.riftwatch.kafka.KafkaConnection;
import dev.riftwatch.kafka.OutputTopics;
import dev.riftwatch.kafka.Published;
import dev.riftwatch.report.Attributes;
import dev.riftwatch.report.Sentences;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Prints published records, one a line.
 *
 * @param graphs the graphs to show; none for all
 * @param json whether to print records as they are, or as sentences
 */
public record Tail(Set<Type> types, Set<String> graphs, boolean json, Attributes attributes) {
  /** A record's {@code type}. */
  public enum Type {
    WINDOW,
    COMMUNITY,
    ALERT,
    SNAPSHOT,
    BRIDGES,
    OVERLAP,
    MEMBERSHIP,
    REJECTED;

    private String topic(OutputTopics topics) {
      return switch (this) {
        case MEMBERSHIP -> topics.membership();
        case REJECTED -> topics.rejects();
        default -> topics.results();
      };
    }
  }

  private static final Set<Type> NEWS = Set.of(Type.WINDOW, Type.COMMUNITY, Type.ALERT);
  private static final Set<Type> OUTPUT_TOPIC =
      Set.of(Type.WINDOW, Type.COMMUNITY, Type.ALERT, Type.SNAPSHOT, Type.BRIDGES, Type.OVERLAP);

  /** With no types given, a person gets the news, and a program the whole output topic. */
  public Tail {
    types = !types.isEmpty() ? Set.copyOf(types) : json ? OUTPUT_TOPIC : NEWS;
  }

  /**
   * Prints until it is interrupted or, if {@code untilEnd}, it has caught up.
   *
   * @throws UserException if it ends, and a topic does not exist
   */
  public void print(
      KafkaConnection kafka,
      OutputTopics topics,
      boolean fromNow,
      boolean untilEnd,
      OutputStream out)
      throws IOException, InterruptedException {
    List<String> names =
        types.stream().map(type -> type.topic(topics)).distinct().sorted().toList();
    boolean needsMembers =
        !json && !attributes.traits().isEmpty() && names.contains(topics.results());
    WindowAssembler assembler = new WindowAssembler();
    try (Follower follower =
            fromNow ? Follower.fromNow(kafka, names) : Follower.fromStart(kafka, names);
        CommunityDirectory directory =
            new CommunityDirectory(kafka, topics, this::isWanted, needsMembers, Set.of())) {
      while (!(untilEnd && follower.status().caughtUp())) {
        List<ConsumerRecord<byte[], byte[]>> messages = follower.poll();
        directory.prepareFor(messages);
        for (ConsumerRecord<byte[], byte[]> message : messages) {
          write(lines(message, assembler, directory), out);
        }
        if (messages.isEmpty()) {
          write(sentences(assembler.takeStragglers(), directory), out);
        }
        out.flush();
      }
      write(sentences(assembler.takeAll(), directory), out);
      out.flush();
      List<String> missing = follower.status().missingTopics();
      if (!missing.isEmpty()) {
        throw new UserException(
            "there is no topic " + String.join(", ", missing) + ": see " + Parameter.OUTPUT_TOPIC);
      }
    }
  }

  /** Sentences wait for their window's end, since its snapshot has the labels. */
  private List<String> lines(
      ConsumerRecord<byte[], byte[]> message,
      WindowAssembler assembler,
      CommunityDirectory directory) {
    Output record = Published.read(message).filter(this::isOfWantedGraph).orElse(null);
    if (!json && record instanceof Result result && !(result.finding() instanceof Membership)) {
      return sentences(assembler.add(result, message.timestamp()).stream().toList(), directory);
    }
    if (record == null || !isOfWantedType(record)) {
      return List.of();
    }
    return List.of(json ? json(record, message) : new Sentences(attributes, Map.of()).line(record));
  }

  private List<String> sentences(List<PublishedWindow> windows, CommunityDirectory directory) {
    List<String> lines = new ArrayList<>();
    for (PublishedWindow window : windows) {
      WindowView view = directory.advanceTo(window);
      Sentences sentences = new Sentences(attributes, view.labels());
      Briefing briefing = new Briefing(view, attributes);
      for (Result record : window.records()) {
        if (isOfWantedType(record)) {
          String details = details(record, window, briefing);
          lines.add(
              sentences.line(record)
                  + (details.isEmpty() ? "" : " " + Sentences.printable(details)));
        }
      }
    }
    return lines;
  }

  /** A change's own line has its labels, and its alert, if that is shown, has the rest. */
  private String details(Result record, PublishedWindow window, Briefing briefing) {
    if (record.finding() instanceof CommunityChange change && !attributes.traits().isEmpty()) {
      boolean hasAlert =
          types.contains(Type.ALERT)
              && window
                  .findings(Alert.class)
                  .anyMatch(alert -> record.id().equals(alert.changeId()));
      return hasAlert ? "" : briefing.on(change);
    }
    return record.finding() instanceof Alert alert ? briefing.on(alert) : "";
  }

  private boolean isOfWantedType(Output record) {
    return types.contains(Type.valueOf(RecordJson.type(record).toUpperCase(Locale.ROOT)));
  }

  private boolean isOfWantedGraph(Output record) {
    return !(record instanceof Result result) || isWanted(result.graph());
  }

  private boolean isWanted(String graph) {
    return graphs.isEmpty() || graphs.contains(graph);
  }

  private static void write(List<String> lines, OutputStream out) throws IOException {
    for (String line : lines) {
      out.write((line + "\n").getBytes(UTF_8));
    }
  }

  private static String json(Output record, ConsumerRecord<byte[], byte[]> message) {
    byte[] body = message.value() == null ? RecordJson.write(record) : message.value();
    // JSON lets some control characters stand as they are; escaped, they mean the same.
    return Sentences.printable(new String(body, UTF_8));
  }
}
