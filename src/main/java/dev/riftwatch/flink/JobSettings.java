package dev.riftwatch.flink;

import dev.riftwatch.event.Parameter;
import dev.riftwatch.event.UserException;
import dev.riftwatch.event.Windowing;
import dev.riftwatch.flink.analysis.AnalysisSettings;
import dev.riftwatch.flink.chunk.WindowLayout;
import dev.riftwatch.input.record.Ids;
import dev.riftwatch.monitor.MonitorSettings;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the job computes, and with what means.
 *
 * @param parallelism Flink subtasks; 0 for all cores or, on a cluster, its default
 * @param threads for one graph's analysis; 0 for all cores
 * @param shards how many keys one graph's window is spread over; fixed for the life of the state
 * @param maxEdges the largest window that is analysed
 * @param byGraph for the graphs that have settings of their own
 * @param coAction see {@link WindowLayout}
 */
public record JobSettings(
    MonitorSettings monitor,
    int parallelism,
    int threads,
    int shards,
    long maxEdges,
    Map<String, MonitorSettings> byGraph,
    @Nullable Duration coAction) {
  /** The number of key groups. Checkpoints depend on it. */
  public static final int MAX_PARALLELISM = 128;

  public static final int DEFAULT_SHARDS = 4;
  public static final long DEFAULT_MAX_EDGES = 100_000_000;

  private static final int MAX_THREADS = 1024;
  private static final long MOST_EDGES_IN_AN_ARRAY = 500_000_000;

  public JobSettings {
    require(Parameter.PARALLELISM, parallelism, 0, MAX_PARALLELISM);
    require(Parameter.THREADS, threads, 0, MAX_THREADS);
    require(Parameter.SHARDS, shards, 1, MAX_PARALLELISM);
    require(Parameter.MAX_EDGES, maxEdges, 1, MOST_EDGES_IN_AN_ARRAY);
    byGraph = Map.copyOf(byGraph);
    if (byGraph.values().stream().anyMatch(own -> !own.windowing().equals(monitor.windowing()))) {
      throw new UserException(
          "the graphs of one monitor share its windows: use a monitor for each");
    }
    if (coAction != null && coAction.isNegative()) {
      throw new UserException("the interval of co-action cannot be negative");
    }
  }

  /** The same settings for every graph, whose events are ties. */
  public JobSettings(
      MonitorSettings monitor, int parallelism, int threads, int shards, long maxEdges) {
    this(monitor, parallelism, threads, shards, maxEdges, Map.of(), null);
  }

  /** These monitor settings, with the default means. */
  public static JobSettings of(MonitorSettings monitor) {
    return new JobSettings(monitor, 0, 0, DEFAULT_SHARDS, DEFAULT_MAX_EDGES);
  }

  public Windowing windowing() {
    return monitor.windowing();
  }

  public WindowLayout layout() {
    return new WindowLayout(windowing(), shards, coAction);
  }

  public JobSettings withGraph(String graph, MonitorSettings own) {
    Map<String, MonitorSettings> all = new HashMap<>(byGraph);
    all.put(Ids.canonical(graph), own);
    return new JobSettings(monitor, parallelism, threads, shards, maxEdges, all, coAction);
  }

  public JobSettings withCoAction(@Nullable Duration within) {
    return new JobSettings(monitor, parallelism, threads, shards, maxEdges, byGraph, within);
  }

  JobSettings withMeans(int newThreads, int newShards, long newMaxEdges) {
    return new JobSettings(
        monitor, parallelism, newThreads, newShards, newMaxEdges, byGraph, coAction);
  }

  AnalysisSettings analysis() {
    return new AnalysisSettings(monitor, byGraph, coAction != null, shards, threads, maxEdges);
  }

  /** The parallelism of a cluster inside this process. */
  public static int localParallelism(int parallelism) {
    require(Parameter.PARALLELISM, parallelism, 0, MAX_PARALLELISM);
    int cores = Runtime.getRuntime().availableProcessors();
    return parallelism > 0 ? parallelism : Math.min(cores, MAX_PARALLELISM);
  }

  private static void require(Parameter parameter, long value, long least, long most) {
    if (value < least || value > most) {
      throw new UserException("%s must be from %d to %d".formatted(parameter, least, most));
    }
  }
}
