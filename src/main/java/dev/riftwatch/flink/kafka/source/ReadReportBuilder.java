package dev.riftwatch.flink.kafka.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.riftwatch.event.EdgeEvent;
import dev.riftwatch.event.Limits;
import dev.riftwatch.event.Origin;
import dev.riftwatch.event.Rejected;
import dev.riftwatch.event.Windowing;
import dev.riftwatch.flink.admission.Batch;
import dev.riftwatch.flink.admission.Batcher;
import dev.riftwatch.flink.admission.Origins;
import dev.riftwatch.flink.chunk.WindowLayout;
import dev.riftwatch.flink.kafka.source.ReadReport.BatchHeader;
import dev.riftwatch.flink.kafka.source.ReadReport.PartitionProgress;
import dev.riftwatch.flink.message.Message;
import dev.riftwatch.input.MessageDecoder;
import dev.riftwatch.input.record.EventHandler;
import dev.riftwatch.input.record.InputFormat;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Decodes Kafka messages into batches, and the next {@link ReadReport} on them. */
final class ReadReportBuilder {
  private static final int MOST_REJECTIONS = 500;

  private final MessageDecoder decoder;
  private final Batcher batcher;
  private final Windowing windowing;
  private final Duration lateness;
  private final Map<TopicPartition, PartitionRead> partitions = new HashMap<>();
  private final List<PartitionRead> withNews = new ArrayList<>();
  private List<Message> rejections = new ArrayList<>();
  private long nextBatch;
  private long ahead;
  private long skipped;

  /** Messages come in long runs from one partition. */
  private @Nullable PartitionRead lastPartition;

  /** A builder that numbers its batches from this on. */
  ReadReportBuilder(InputFormat format, WindowLayout layout, Duration lateness, long firstBatch) {
    this.windowing = layout.windowing();
    this.nextBatch = firstBatch;
    this.lateness = lateness;
    this.decoder = new MessageDecoder(format);
    this.batcher = new Batcher(layout);
  }

  void add(RawMessage message, long now) {
    if (lastPartition == null || !lastPartition.holds(message)) {
      lastPartition =
          partitions.computeIfAbsent(
              new TopicPartition(message.topic(), message.partition()),
              key -> new PartitionRead(key, lateness));
    }
    if (!lastPartition.hasNews()) {
      lastPartition.begin(message.offset());
      withNews.add(lastPartition);
    }
    if (message.rewind() != null) {
      reject(message, "log rewritten", message.rewind());
      return;
    }
    lastPartition.read(message.offset());
    long timestamp = message.timestamp() < 0 ? now : message.timestamp();
    MessageHandler outcome =
        new MessageHandler(message, lastPartition, Math.min(timestamp, now), now);
    decoder.decode(message.value(), timestamp, now, outcome);
  }

  boolean isEmpty() {
    return withNews.isEmpty();
  }

  boolean isFull() {
    return batcher.isFull() || rejections.size() >= MOST_REJECTIONS;
  }

  /** Whether the undelivered events may close a window. */
  boolean mayCloseAWindow() {
    return withNews.stream().anyMatch(read -> read.hasPassedAWindowEnd(windowing, lateness));
  }

  /** Sends the batches, returns the report, and starts the next. */
  ReadReport take(Consumer<NumberedBatch> out) {
    List<BatchHeader> headers = new ArrayList<>();
    for (Batch batch : batcher.take()) {
      headers.add(
          new BatchHeader(
              nextBatch,
              batch.graph(),
              batch.shard(),
              batch.pane(),
              batch.removesNodes(),
              batch.events(),
              batch.records()));
      out.accept(new NumberedBatch(nextBatch++, batch));
    }
    List<PartitionProgress> progress = withNews.stream().map(PartitionRead::take).toList();
    ReadReport report = new ReadReport(headers, progress, rejections, ahead, skipped);
    withNews.clear();
    rejections = new ArrayList<>();
    ahead = 0;
    skipped = 0;
    return report;
  }

  private void reject(RawMessage message, String reason, String detail) {
    byte[] value = message.value();
    String payload =
        value == null
            ? null
            : new String(value, 0, Math.min(value.length, 4 * Limits.MAX_PAYLOAD_CHARS), UTF_8);
    Origin origin = new Origin.Message(message.topic(), message.partition(), message.offset());
    rejections.add(Message.of(new Rejected(reason, detail, origin, payload)));
  }

  /** Receives what one message decodes to. */
  private final class MessageHandler implements EventHandler {
    private final RawMessage message;
    private final PartitionRead partition;
    private final long sentAt;
    private final long now;
    private @Nullable String tracedGraph;

    MessageHandler(RawMessage message, PartitionRead partition, long sentAt, long now) {
      this.now = now;
      this.message = message;
      this.partition = partition;
      this.sentAt = sentAt;
    }

    @Override
    public void event(EdgeEvent event) {
      if (!batcher.wants(event)) {
        skipped++;
        return;
      }
      Origins origins = batcher.add(event.readAt(message.log(), message.offset()));
      // A message's events share one time: it counts once, and if they are late is rejected once.
      if (!event.graph().equals(tracedGraph)) {
        tracedGraph = event.graph();
        ahead += PartitionTime.isFromWrongClock(event.time(), sentAt) ? 1 : 0;
        partition.saw(event.graph(), event.time(), sentAt, now);
        origins.add(message.topic(), message.partition(), message.offset());
      }
    }

    @Override
    public void skipped(String reason) {
      skipped++;
    }

    @Override
    public void rejected(String reason, String detail) {
      reject(message, reason, detail);
    }
  }
}
