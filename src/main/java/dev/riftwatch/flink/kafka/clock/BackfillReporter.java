package dev.riftwatch.flink.kafka.clock;

import dev.riftwatch.event.Result;
import dev.riftwatch.flink.internal.OneInputOperator;
import org.apache.flink.streaming.api.watermark.Watermark;

/** Passes results on, and tells the {@link BackfillProgress} how far its subtask has come. */
public final class BackfillReporter extends OneInputOperator<Result, Result> {
  private static final long serialVersionUID = 1L;

  @Override
  protected void process(Result result) {
    emit(result);
  }

  @Override
  public void processWatermark(Watermark mark) throws Exception {
    new BackfillProgress(context()).reached(mark.getTimestamp());
    super.processWatermark(mark);
  }
}
