package dev.riftwatch.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.riftwatch.dashboard.ReadProgress.Rejection;
import dev.riftwatch.event.Membership;
import dev.riftwatch.event.Output;
import dev.riftwatch.event.Rejected;
import dev.riftwatch.event.Result;
import dev.riftwatch.event.UserException;
import dev.riftwatch.event.WindowSummary;
import dev.riftwatch.json.RecordJson;
import dev.riftwatch.kafka.Follower;
import dev.riftwatch.report.history.History;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the three output topics, from their start, into a history. */
final class TopicReader implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(TopicReader.class);

  private final Sources sources;
  private final History history;
  private boolean warned;
  private boolean isLoaded;
  private @Nullable Instant lastResult;
  private @Nullable Rejection lastRejection;
  private volatile ReadProgress reading = new ReadProgress(null, false, null, null, null);

  TopicReader(Sources sources, History history) {
    this.sources = sources;
    this.history = history;
  }

  ReadProgress reading() {
    return reading;
  }

  /**
   * Reads until interrupted, or until Kafka refuses.
   *
   * @throws UserException if it refuses before it has ever answered, so there is nothing to show
   */
  @Override
  public void run() {
    try {
      while (true) {
        readUntilTopicsAreReplaced();
        LOG.info("The output topics have been replaced: starting again");
        isLoaded = false;
        lastResult = null;
        lastRejection = null;
        report(new Follower.ReadStatus(true, false, List.of()), null);
        history.clear();
      }
    } catch (InterruptedException | InterruptException stopped) {
      Thread.currentThread().interrupt();
    } catch (RuntimeException e) {
      if (reading.follower() == null) {
        throw e;
      }
      report(reading.follower(), String.valueOf(e.getMessage()));
      LOG.error("Reading has stopped: {}", e.getMessage());
    }
  }

  private void readUntilTopicsAreReplaced() throws InterruptedException {
    Map<TopicPartition, Long> offsets = new HashMap<>();
    try (Follower follower =
        sources.onceResolved(kafka -> Follower.fromStart(kafka, sources.output().records()))) {
      while (true) {
        for (ConsumerRecord<byte[], byte[]> message : follower.poll()) {
          var partition = new TopicPartition(message.topic(), message.partition());
          Long previous = offsets.put(partition, message.offset());
          if (previous != null && previous >= message.offset()) {
            return;
          }
          take(message);
        }
        Follower.ReadStatus status = follower.status();
        isLoaded |= status.caughtUp();
        if (status.brokerAnswers() || reading.follower() != null) {
          report(status, null);
        }
      }
    }
  }

  private void report(Follower.ReadStatus status, @Nullable String failure) {
    reading = new ReadProgress(status, isLoaded, failure, lastResult, lastRejection);
  }

  private void take(ConsumerRecord<byte[], byte[]> message) {
    try {
      Output record = message.value() == null ? leaving(message) : RecordJson.read(message.value());
      Instant published = Instant.ofEpochMilli(message.timestamp());
      history.add(record, published);
      if (record instanceof Result result && result.finding() instanceof WindowSummary) {
        lastResult = lastResult == null || published.isAfter(lastResult) ? published : lastResult;
      } else if (record instanceof Rejected rejected
          && (lastRejection == null || !published.isBefore(lastRejection.time()))) {
        lastRejection = new Rejection(published, rejected.reason());
      }
    } catch (IOException | RuntimeException foreign) {
      if (!warned) {
        warned = true;
        LOG.warn(
            "Skipping messages that are not riftwatch records; the first is {}-{}@{}",
            message.topic(),
            message.partition(),
            message.offset());
      }
    }
  }

  /** The membership record that a tombstone stands for. */
  private static Result leaving(ConsumerRecord<byte[], byte[]> tombstone) throws IOException {
    JsonNode key = RecordJson.MAPPER.readTree(tombstone.key());
    return new Result(
        header(tombstone, "id"),
        key.required(0).asText(),
        Instant.parse(header(tombstone, "windowEnd")),
        new Membership(key.required(1).asText(), null));
  }

  private static String header(ConsumerRecord<?, ?> message, String name) throws IOException {
    Header header = message.headers().lastHeader(name);
    if (header == null) {
      throw new IOException("no header " + name);
    }
    return new String(header.value(), UTF_8);
  }
}
