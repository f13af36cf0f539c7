package dev.riftwatch.flink.internal;

import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/** An operator on one stream of values. */
public abstract class OneInputOperator<I, O> extends BaseOperator<O>
    implements OneInputStreamOperator<I, O> {
  private static final long serialVersionUID = 1L;

  protected abstract void process(I value) throws Exception;

  /** Learns that the input has gone idle or has woken, and by default passes that on. */
  protected void processIdleness(boolean isIdle) throws Exception {
    super.processWatermarkStatus(isIdle ? WatermarkStatus.IDLE : WatermarkStatus.ACTIVE);
  }

  @Override
  public final void processElement(StreamRecord<I> element) throws Exception {
    process(element.getValue());
  }

  @Override
  public final void processWatermarkStatus(WatermarkStatus status) throws Exception {
    processIdleness(status.isIdle());
  }
}
