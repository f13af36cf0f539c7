package dev.riftwatch.flink.kafka.clock;

import dev.riftwatch.flink.kafka.source.ReadReport.BatchHeader;
import dev.riftwatch.flink.kafka.source.ReadReport.PartitionProgress;
import java.util.Optional;
import java.util.OptionalLong;

/** Decides when windows close, and so which events are late. */
interface EventClock {
  /**
   * A window that will close without more events.
   *
   * @param millis about how long that takes if nothing more arrives
   */
  record Awaited(long end, long millis) {}

  /** The end of the first window that a batch's events can count in; empty if they are too late. */
  OptionalLong admit(BatchHeader batch) throws Exception;

  /** Takes in news of reading. The events that it speaks of must have been admitted. */
  void read(PartitionProgress progress, long now) throws Exception;

  /** Takes in the brokers' answer. */
  default void polled(EndOffsets poll, long now) throws Exception {}

  /** Learns that the brokers did not answer. */
  default void unreachable(long now) {}

  default void endOfInput() {}

  /** Writes what is not in the {@link ClockState}, for a checkpoint. */
  default void save() throws Exception {}

  /** The window that closes next. */
  default Optional<Awaited> awaited(long now) {
    return Optional.empty();
  }
}
