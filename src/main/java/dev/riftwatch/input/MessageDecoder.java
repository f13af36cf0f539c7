package dev.riftwatch.input;

import dev.riftwatch.input.avro.AvroMessages;
import dev.riftwatch.input.json.RecordDecoder;
import dev.riftwatch.input.record.BadRecord;
import dev.riftwatch.input.record.EventHandler;
import dev.riftwatch.input.record.EventRules;
import dev.riftwatch.input.record.InputFormat;
import dev.riftwatch.input.record.Outcome;
import dev.riftwatch.input.record.Setting;
import dev.riftwatch.input.time.TimeParser;
import org.jspecify.annotations.Nullable;

/** Turns a topic's messages, in JSON or Avro, into events. Each thread needs its own. */
public final class MessageDecoder {
  private final RecordDecoder records;
  private final AvroMessages avro;
  private final Setting.Spelling spelling;

  /**
   * A decoder of this format.
   *
   * @throws dev.riftwatch.event.UserException if a query, pattern or schema in it is wrong
   */
  public MessageDecoder(InputFormat format) {
    records = new RecordDecoder(format, new EventRules(format, new TimeParser(format)));
    avro = new AvroMessages(format);
    spelling = format.spelling();
  }

  /**
   * Tells the handler what one message holds. No input makes it throw. It waits for a schema
   * registry that is down, unless the thread is interrupted.
   *
   * @param value null for a tombstone, which is skipped
   * @param timestamp the time of events that have none; negative if there is none
   * @param now the clock, by which times in the future are rejected
   * @throws java.util.concurrent.CancellationException if that wait is interrupted
   */
  public void decode(byte @Nullable [] value, long timestamp, long now, EventHandler handler) {
    try {
      Outcome outcome = value == null ? Outcome.TOMBSTONE : decode(value, timestamp, now);
      outcome.events().forEach(handler::event);
      if (outcome.skip() != null) {
        handler.skipped(outcome.skip());
      }
    } catch (BadRecord e) {
      handler.rejected(e.reason, e.detail(spelling));
    }
  }

  private Outcome decode(byte[] value, long timestamp, long now) throws BadRecord {
    BadRecord.requireFit(value.length);
    return records.decode(avro.unframe(value, now), Math.max(timestamp, EventRules.NO_TIME), now);
  }
}
