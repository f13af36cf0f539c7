package dev.riftwatch.flink.internal;

import dev.riftwatch.event.UserException;
import java.io.IOException;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.operators.StreamingRuntimeContext;

/** What concerns a job as a whole. */
public final class Jobs {
  private Jobs() {}

  /** What to throw so that the job ends for good, since a restart would meet the same mistake. */
  public static RuntimeException fatal(UserException mistake) {
    return new SuppressRestartsException(mistake);
  }

  /** The uids of the steps that have been added so far. */
  public static Stream<String> uids(StreamExecutionEnvironment env) {
    return env.getTransformations().stream().map(Transformation::getUid).filter(Objects::nonNull);
  }

  /** Adds a value to an aggregate that the JobManager keeps for all subtasks, and returns that. */
  public static <T> T aggregate(
      RuntimeContext context, String name, T value, AggregateFunction<T, T, T> function)
      throws IOException {
    return ((StreamingRuntimeContext) context)
        .getGlobalAggregateManager()
        .updateGlobalAggregate(name, value, function);
  }
}
