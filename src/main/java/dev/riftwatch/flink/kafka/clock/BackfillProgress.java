package dev.riftwatch.flink.kafka.clock;

import dev.riftwatch.flink.internal.Jobs;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.RuntimeContext;

/**
 * A backfill's last window, and how far each analysis subtask has come. It is kept by the
 * JobManager, because this news must travel against the stream, to the {@link BackfillKeepAlive}.
 */
public final class BackfillProgress {
  // The news is one map of plain types: from each subtask's index, and from these two keys.
  private static final long LAST_END = -1;
  private static final long SUBTASKS = -2;

  private final RuntimeContext context;

  public BackfillProgress(RuntimeContext context) {
    this.context = context;
  }

  /** Says that the calling subtask has analysed every window up to this end. */
  public void reached(long end) throws IOException {
    long subtask = context.getTaskInfo().getIndexOfThisSubtask();
    long subtasks = context.getTaskInfo().getNumberOfParallelSubtasks();
    update(Map.of(subtask, end, SUBTASKS, subtasks));
  }

  void drawAt(long lastEnd) throws IOException {
    update(Map.of(LAST_END, lastEnd));
  }

  boolean isCrossed() throws IOException {
    Map<Long, Long> news = update(Map.of());
    Long lastEnd = news.get(LAST_END);
    return lastEnd != null
        && IntStream.range(0, news.getOrDefault(SUBTASKS, 1L).intValue())
            .allMatch(subtask -> news.getOrDefault((long) subtask, Long.MIN_VALUE) >= lastEnd);
  }

  private Map<Long, Long> update(Map<Long, Long> news) throws IOException {
    return Jobs.aggregate(context, "finish-line", new HashMap<>(news), new Latest());
  }

  private static final class Latest
      implements AggregateFunction<Map<Long, Long>, Map<Long, Long>, Map<Long, Long>> {
    private static final long serialVersionUID = 1L;

    @Override
    public Map<Long, Long> createAccumulator() {
      return new HashMap<>();
    }

    @Override
    public Map<Long, Long> add(Map<Long, Long> news, Map<Long, Long> known) {
      return merge(known, news);
    }

    @Override
    public Map<Long, Long> getResult(Map<Long, Long> known) {
      return new HashMap<>(known);
    }

    @Override
    public Map<Long, Long> merge(Map<Long, Long> known, Map<Long, Long> news) {
      known.putAll(news);
      return known;
    }
  }
}
