package dev.riftwatch.flink.admission;

import dev.riftwatch.event.EdgeEvent;
import dev.riftwatch.event.UserException;
import dev.riftwatch.flink.chunk.ChunkReader;
import dev.riftwatch.flink.chunk.DueChunk;
import dev.riftwatch.flink.chunk.WindowLayout;
import dev.riftwatch.flink.internal.Jobs;
import dev.riftwatch.flink.internal.TwoInputOperator;
import dev.riftwatch.state.Bytes;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.OptionalLong;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.metrics.Counter;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.util.OutputTag;

/**
 * Stamps each batch with the window that it is due in, going by the watermark. Its second input is
 * every sender's last pane, since a finite input ends with the last of them for all graphs.
 */
public final class WatermarkAdmission extends TwoInputOperator<Batch, Long, DueChunk> {
  /** Where events come out that no window counts. */
  public static final OutputTag<EdgeEvent> LATE =
      new OutputTag<>("late events", TypeInformation.of(EdgeEvent.class));

  private static final long serialVersionUID = 1L;
  private static final int VERSION = 1;

  private final WindowLayout layout;
  private final boolean countsLateEvents;

  private transient ListState<byte[]> saved;
  private transient Counter late;
  private transient long closedEnd;
  private transient long lastDueEnd;

  /** An idle source can wake after the last watermark, and then no window is left to close. */
  private transient boolean hasEnded;

  private transient boolean hasEveryLastPane;

  /**
   * An operator for these windows.
   *
   * @param countsLateEvents whether an event whose slide has closed counts in the windows left to
   *     it
   */
  public WatermarkAdmission(WindowLayout layout, boolean countsLateEvents) {
    this.layout = layout;
    this.countsLateEvents = countsLateEvents;
  }

  /** Watermarks start from nothing after a restore, and what has closed must stay closed. */
  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    var bytes = PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO;
    saved =
        context.getOperatorStateStore().getUnionListState(new ListStateDescriptor<>("time", bytes));
    LongSummaryStatistics closedEnds = new LongSummaryStatistics();
    lastDueEnd = Long.MIN_VALUE;
    for (byte[] subtask : saved.get()) {
      DataInput in = Bytes.reader(subtask);
      requireRestorable(in);
      closedEnds.accept(in.readLong());
      lastDueEnd = Math.max(lastDueEnd, in.readLong());
    }
    closedEnd = closedEnds.getCount() == 0 ? Long.MIN_VALUE : closedEnds.getMin();
    late = getMetricGroup().addGroup("riftwatch").counter("late");
  }

  /** Work that was put off at the checkpoint must not wait for a quiet stream's next watermark. */
  @Override
  public void open() {
    soon(this::announce);
  }

  @Override
  protected void processFirst(Batch batch) {
    OptionalLong due = layout.windowing().dueEnd(batch.pane(), closedEnd, batch.removesNodes());
    boolean isLate = hasEnded || batch.pane() <= closedEnd;
    late.inc(isLate ? batch.events() : 0);
    if (due.isPresent() && !hasEnded && (!isLate || countsLateEvents || batch.removesNodes())) {
      lastDueEnd = Math.max(lastDueEnd, due.getAsLong());
      emit(batch.dueAt(due.getAsLong()));
      return;
    }
    for (ChunkReader entry = new ChunkReader(batch.chunk()); entry.next(); ) {
      EdgeEvent event = entry.event(batch.graph());
      // Every shard has a copy of an event with no target.
      if (batch.shard() == 0 || !event.target().isEmpty()) {
        emitTo(LATE, event, event.time());
      }
    }
  }

  @Override
  protected void processSecond(Long lastPane) {
    lastDueEnd = Math.max(lastDueEnd, lastPane);
  }

  @Override
  public void processWatermark1(Watermark mark) {
    hasEnded = mark.equals(Watermark.MAX_WATERMARK);
    closedEnd = hasEnded ? closedEnd : Math.max(closedEnd, mark.getTimestamp());
    announce();
  }

  /**
   * This input has no say in what is late, or that would depend on which of the two is read first.
   */
  @Override
  public void processWatermark2(Watermark mark) {
    hasEveryLastPane = mark.equals(Watermark.MAX_WATERMARK);
    announce();
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    saved.update(List.of(Bytes.of(this::write)));
  }

  private void write(DataOutput out) throws IOException {
    out.writeInt(VERSION);
    layout.write(out);
    out.writeLong(closedEnd);
    out.writeLong(lastDueEnd);
  }

  private void announce() {
    if (hasEnded && hasEveryLastPane) {
      closedEnd = Math.max(closedEnd, lastDueEnd);
    }
    output.emitWatermark(new Watermark(closedEnd));
  }

  private void requireRestorable(DataInput in) throws IOException {
    if (in.readInt() > VERSION) {
      throw new IOException("this state was written by a later version of riftwatch");
    }
    WindowLayout stored = WindowLayout.read(in, true);
    if (!stored.equals(layout)) {
      throw Jobs.fatal(
          new UserException(
              "the saved state was made with `%s`, and cannot go on with `%s`"
                  .formatted(stored, layout)));
    }
  }
}
