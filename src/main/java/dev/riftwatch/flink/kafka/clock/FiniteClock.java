package dev.riftwatch.flink.kafka.clock;

import dev.riftwatch.flink.kafka.source.ReadReport.BatchHeader;
import dev.riftwatch.flink.kafka.source.ReadReport.PartitionProgress;
import java.util.OptionalLong;

/**
 * The time of an input that ends, shared by all its graphs. No event is late: its last record may
 * be its oldest, so no window closes until all has been read.
 */
final class FiniteClock implements EventClock {
  private final ClockState state;

  FiniteClock(ClockState state) {
    this.state = state;
  }

  @Override
  public OptionalLong admit(BatchHeader batch) {
    OptionalLong due =
        state.layout.windowing().dueEnd(batch.pane(), state.closedEnd, batch.removesNodes());
    due.ifPresent(end -> state.lastDueEnd = Math.max(state.lastDueEnd, end));
    return due;
  }

  @Override
  public void read(PartitionProgress progress, long now) {
    state.time = Math.max(state.time, progress.time());
  }

  @Override
  public void endOfInput() {
    state.closedEnd = Math.max(state.closedEnd, state.lastDueEnd);
  }
}
