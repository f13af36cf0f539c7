package dev.riftwatch.feed;

import dev.riftwatch.event.EdgeEvent;
import dev.riftwatch.event.Parameter;
import dev.riftwatch.event.UserException;
import dev.riftwatch.json.RecordJson;
import dev.riftwatch.kafka.KafkaConnection;
import dev.riftwatch.report.SafeCsv;
import java.io.BufferedOutputStream;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;

/** Writes generated events to a topic, a file or a stream. It stops when it is interrupted. */
public final class Generated {
  private interface Sink {
    void accept(EdgeEvent event) throws IOException;
  }

  private final Iterator<List<EdgeEvent>> batches;
  private final boolean live;
  private long count;

  /**
   * @param batches events in time order
   * @param live whether each event waits for the clock to reach its time; the past never waits
   */
  public Generated(Iterator<List<EdgeEvent>> batches, boolean live) {
    this.batches = batches;
    this.live = live;
  }

  /** How many events have been written. */
  public long count() {
    return count;
  }

  /** Sends to a topic, which is created if it is missing. */
  public void sendTo(KafkaConnection kafka, String topic) throws InterruptedException {
    try (EventSender sender = EventSender.open(kafka, topic)) {
      play(sender::send, () -> {});
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes CSV if the file's name ends in {@code .csv}, and otherwise JSON Lines. */
  public void writeTo(Path file) throws InterruptedException {
    if (file.toString().endsWith(".gz")) {
      throw new UserException(
          Parameter.OUT + " does not compress: leave it out, and pipe the events to gzip");
    }
    try {
      if (file.toString().endsWith(".csv")) {
        try (SafeCsv csv = new SafeCsv(file, "source", "target", "time")) {
          play(event -> csv.row(event.source(), event.target(), event.time()), () -> {});
        }
      } else {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
          writeTo(out);
        }
      }
    } catch (IOException e) {
      throw cannotWrite(file, e);
    }
  }

  /** Writes JSON Lines. */
  public void writeTo(OutputStream out) throws IOException, InterruptedException {
    EventJson json = new EventJson();
    play(
        event -> {
          out.write(json.write(event));
          out.write('\n');
        },
        out);
  }

  /** Writes what was planted as one JSON object. */
  public static void writeTruth(Object truth, Path file) {
    try {
      Files.write(file, RecordJson.write(truth));
    } catch (IOException e) {
      throw cannotWrite(file, e);
    }
  }

  private void play(Sink sink, Flushable beforeWaiting) throws IOException, InterruptedException {
    while (batches.hasNext()) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      for (EdgeEvent event : batches.next()) {
        long early = live ? event.time() - System.currentTimeMillis() : 0;
        if (early > 0) {
          beforeWaiting.flush();
          Thread.sleep(early);
        }
        sink.accept(event);
        count++;
      }
    }
  }

  private static UserException cannotWrite(Path file, IOException e) {
    return new UserException("cannot write " + file + ": " + e, e);
  }
}
