package dev.riftwatch.flink.kafka.clock;

import dev.riftwatch.event.Origin;
import dev.riftwatch.event.Rejected;
import dev.riftwatch.event.Windowing;
import dev.riftwatch.flink.admission.Batch;
import dev.riftwatch.flink.admission.Origins;
import dev.riftwatch.flink.chunk.DueChunk;
import dev.riftwatch.flink.internal.TwoInputOperator;
import dev.riftwatch.flink.kafka.source.NumberedBatch;
import dev.riftwatch.flink.message.Message;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import org.apache.commons.lang3.Validate;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.types.Either;

/**
 * Joins batches, which come straight from the readers, with the clock's rulings on them. The
 * rulings and the clock's watermarks take effect in their order, so no window closes before its
 * events are in.
 *
 * <p>It stores nothing: by an aligned barrier, each batch and its ruling have both come.
 */
public final class ClockAdmission extends TwoInputOperator<NumberedBatch, Ruling, DueChunk> {
  private static final long serialVersionUID = 1L;

  private final Windowing windowing;

  private transient Map<Long, Batch> batches;

  /** Rulings and watermarks, behind a ruling whose batch has not come. */
  private transient Queue<Either<Ruling, Watermark>> waiting;

  public ClockAdmission(Windowing windowing) {
    this.windowing = windowing;
  }

  @Override
  public void open() {
    batches = new HashMap<>();
    waiting = new ArrayDeque<>();
  }

  @Override
  protected void processFirst(NumberedBatch numbered) throws IOException {
    batches.put(numbered.number(), numbered.batch());
    carryOut();
  }

  @Override
  protected void processSecond(Ruling ruling) throws IOException {
    waiting.add(Either.Left(ruling));
    carryOut();
  }

  @Override
  public void processWatermark1(Watermark readers) {
    // Time is the clock's alone.
  }

  @Override
  public void processWatermark2(Watermark clock) throws IOException {
    waiting.add(Either.Right(clock));
    carryOut();
  }

  @Override
  public void prepareSnapshotPreBarrier(long checkpointId) {
    Validate.validState(batches.isEmpty() && waiting.isEmpty(), "checkpoints must be aligned");
  }

  private void carryOut() throws IOException {
    for (var next = waiting.peek(); next != null; waiting.remove(), next = waiting.peek()) {
      if (next.isRight()) {
        output.emitWatermark(next.right());
      } else if (!carryOut(next.left())) {
        return;
      }
    }
  }

  private boolean carryOut(Ruling ruling) throws IOException {
    if (ruling.batch() == Ruling.CLOSING) {
      emit(DueChunk.closing(ruling.graph(), ruling.shard(), ruling.end()));
      return true;
    }
    Batch batch = batches.remove(ruling.batch());
    if (batch == null) {
      return false;
    }
    if (ruling.end() != Ruling.TOO_LATE) {
      emit(batch.dueAt(ruling.end()));
      return true;
    }
    String detail = Ruling.whyTooLate(batch.pane(), windowing);
    for (Origin origin : Origins.of(batch)) {
      Message rejection = Message.of(new Rejected("late", detail, origin, null));
      emitTo(ClockOperator.REJECTIONS, rejection);
    }
    return true;
  }
}
