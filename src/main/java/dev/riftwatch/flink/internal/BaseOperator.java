package dev.riftwatch.flink.internal;

import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;
import org.apache.flink.util.function.RunnableWithException;

/** An operator that deals in values, and not in the runtime's records and services. */
public abstract class BaseOperator<O> extends AbstractStreamOperator<O> {
  private static final long serialVersionUID = 1L;

  protected final void emit(O value) {
    output.collect(new StreamRecord<>(value));
  }

  protected final void emit(O value, long timestamp) {
    output.collect(new StreamRecord<>(value, timestamp));
  }

  protected final <T> void emitTo(OutputTag<T> side, T value) {
    output.collect(side, new StreamRecord<>(value));
  }

  protected final <T> void emitTo(OutputTag<T> side, T value, long timestamp) {
    output.collect(side, new StreamRecord<>(value, timestamp));
  }

  protected final RuntimeContext context() {
    return getRuntimeContext();
  }

  /** Processing time. */
  protected final long now() {
    return getProcessingTimeService().getCurrentProcessingTime();
  }

  /** Runs an action on the operator's thread, as soon as that is free. */
  protected final void soon(RunnableWithException action) {
    var unused = getProcessingTimeService().registerTimer(0, time -> action.run());
  }

  protected final void after(long millis, RunnableWithException action) {
    var unused = getProcessingTimeService().registerTimer(now() + millis, time -> action.run());
  }

  protected final void every(long millis, long firstAfter, RunnableWithException action) {
    var unused =
        getProcessingTimeService().scheduleWithFixedDelay(time -> action.run(), firstAfter, millis);
  }
}
