package dev.riftwatch.flink.admission;

import dev.riftwatch.event.EdgeEvent;
import dev.riftwatch.flink.chunk.WindowLayout;
import dev.riftwatch.flink.internal.OneInputOperator;
import dev.riftwatch.input.record.BadRecord;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.util.OutputTag;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Packs a stream of events into batches. Its watermark is the end of the last window that the
 * stream's own has passed. It stores nothing, because it sends all that it holds before a barrier.
 */
public final class BatchOperator extends OneInputOperator<EdgeEvent, Batch> {
  /** Where events that break a limit come out. */
  public static final OutputTag<UnusableEvent> UNUSABLE =
      new OutputTag<>("unusable events", TypeInformation.of(UnusableEvent.class));

  /** Where, when the input ends, the last pane that had an event comes out. */
  public static final OutputTag<Long> LAST_PANE = new OutputTag<>("last pane", Types.LONG);

  private static final long serialVersionUID = 1L;
  private static final Logger LOG = LoggerFactory.getLogger(BatchOperator.class);

  private final WindowLayout layout;

  private transient Batcher batcher;
  private transient Counter skipped;
  private transient Counter rejected;
  private transient long closedEnd;
  private transient long lastPane;

  public BatchOperator(WindowLayout layout) {
    this.layout = layout;
  }

  @Override
  public void open() {
    batcher = new Batcher(layout);
    MetricGroup metrics = getMetricGroup().addGroup("riftwatch");
    skipped = metrics.counter("skipped");
    rejected = metrics.counter("rejected");
    closedEnd = Long.MIN_VALUE;
    lastPane = Long.MIN_VALUE;
  }

  @Override
  protected void process(EdgeEvent given) {
    try {
      EdgeEvent event = EventCheck.checked(given, layout.coAction() == null);
      if (event == null || !batcher.wants(event)) {
        skipped.inc();
        return;
      }
      batcher.add(event);
    } catch (BadRecord bad) {
      reject(given, String.valueOf(bad.getMessage()));
    }
    if (batcher.isFull()) {
      send();
    }
  }

  @Override
  public void processWatermark(Watermark mark) {
    if (mark.equals(Watermark.MAX_WATERMARK)) {
      send();
      emitTo(LAST_PANE, lastPane);
      output.emitWatermark(mark);
      return;
    }
    // A watermark says that no event is to come at or before it.
    long time = Math.max(mark.getTimestamp(), Long.MIN_VALUE / 2) + 1;
    long end = layout.windowing().endAtOrBefore(time);
    if (end > closedEnd) {
      closedEnd = end;
      send();
      output.emitWatermark(new Watermark(end));
    }
  }

  /** Windows close without an idle subtask, so it must hold nothing back. */
  @Override
  protected void processIdleness(boolean isIdle) throws Exception {
    send();
    super.processIdleness(isIdle);
  }

  @Override
  public void prepareSnapshotPreBarrier(long checkpointId) {
    send();
  }

  private void send() {
    for (Batch batch : batcher.take()) {
      lastPane = Math.max(lastPane, batch.pane());
      emit(batch);
    }
  }

  private void reject(EdgeEvent event, String reason) {
    if (rejected.getCount() == 0) {
      LOG.warn("An event is unusable: {}. It and any others go to unusableEvents().", reason);
    }
    rejected.inc();
    emitTo(UNUSABLE, new UnusableEvent(event, reason));
  }
}
