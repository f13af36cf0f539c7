package dev.riftwatch.flink.internal;

import java.util.function.BooleanSupplier;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.api.watermark.Watermark;

/**
 * A keyed operator that fires its event-time timers when it chooses, and can stop between two.
 * Flink's process functions fire all that a watermark has reached, and hold up a checkpoint.
 */
public abstract class TimerOperator<K, I, O> extends OneInputOperator<I, O>
    implements Triggerable<K, VoidNamespace> {
  private static final long serialVersionUID = 1L;

  private final String stateName;
  private transient InternalTimerService<VoidNamespace> timers;

  /** An operator whose timers are stored under this name. */
  protected TimerOperator(String stateName) {
    this.stateName = stateName;
  }

  /** Is called with the timer's key as the current one. */
  protected abstract void onTimer(K key, long time) throws Exception;

  @Override
  public void open() throws Exception {
    timers = getInternalTimerService(stateName, VoidNamespaceSerializer.INSTANCE, this);
  }

  protected final void setTimer(long time) {
    timers.registerEventTimeTimer(VoidNamespace.INSTANCE, time);
  }

  protected final void deleteTimer(long time) {
    timers.deleteEventTimeTimer(VoidNamespace.INSTANCE, time);
  }

  /** Fires all keys' timers up to a mark unless told to stop, and says whether it got there. */
  protected final boolean fireTimers(Watermark mark, BooleanSupplier stop) throws Exception {
    return getTimeServiceManager().orElseThrow().tryAdvanceWatermark(mark, stop::getAsBoolean);
  }

  @Override
  public final void onEventTime(InternalTimer<K, VoidNamespace> timer) throws Exception {
    onTimer(timer.getKey(), timer.getTimestamp());
  }

  @Override
  public final void onProcessingTime(InternalTimer<K, VoidNamespace> timer) {
    throw new IllegalStateException("no keyed processing-time timer is ever set");
  }
}
