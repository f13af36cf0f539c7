package dev.riftwatch.flink.internal;

import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/**
 * An operator on two streams of values. Its output is never idle, whatever its inputs are: a window
 * could otherwise be analysed before every shard had sent its part.
 */
public abstract class TwoInputOperator<A, B, O> extends BaseOperator<O>
    implements TwoInputStreamOperator<A, B, O> {
  private static final long serialVersionUID = 1L;

  protected abstract void processFirst(A value) throws Exception;

  protected abstract void processSecond(B value) throws Exception;

  @Override
  public final void processElement1(StreamRecord<A> element) throws Exception {
    processFirst(element.getValue());
  }

  @Override
  public final void processElement2(StreamRecord<B> element) throws Exception {
    processSecond(element.getValue());
  }

  @Override
  protected final void processWatermarkStatus(WatermarkStatus status, int input) {}
}
