package dev.riftwatch.flink;

import dev.riftwatch.event.Durations;
import dev.riftwatch.event.EdgeEvent;
import dev.riftwatch.event.Result;
import dev.riftwatch.event.UserException;
import dev.riftwatch.event.Windowing;
import dev.riftwatch.flink.admission.Batch;
import dev.riftwatch.flink.admission.BatchOperator;
import dev.riftwatch.flink.admission.WatermarkAdmission;
import dev.riftwatch.flink.analysis.AnalysisOperator;
import dev.riftwatch.flink.analysis.IdSource;
import dev.riftwatch.flink.chunk.DueChunk;
import dev.riftwatch.flink.chunk.WindowLayout;
import dev.riftwatch.flink.internal.Jobs;
import dev.riftwatch.flink.message.ResultTypeInfo;
import dev.riftwatch.flink.window.ShardKeys;
import dev.riftwatch.flink.window.WindowOperator;
import dev.riftwatch.monitor.MonitorSettings;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.CheckpointConfig;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;

/**
 * The monitor as a step in a Flink job:
 *
 * <pre>{@code
 * DataStream<Result> results = CommunityMonitor.of(MonitorSettings.defaults(windowing)).apply(events);
 * }</pre>
 *
 * <p>It goes by the stream's watermarks, and keeps its state in the job's backend and checkpoints.
 * If no event is late, the results are those of {@code riftwatch replay}. Each method that sets
 * something returns a new monitor.
 */
public final class CommunityMonitor {
  /** For {@code returns(…)} after a function that makes results, so that Kryo is not used. */
  public static final TypeInformation<Result> RESULT_TYPE = new ResultTypeInfo();

  private static final Duration LEAST_WORK_BETWEEN_BARRIERS = Duration.ofSeconds(5);

  /** A window of this many edges takes about a tenth of a second. */
  private static final long BACKGROUND_EDGES = 50_000;

  private final JobSettings settings;
  private final @Nullable String uidPrefix;
  private final boolean countsLateEvents;

  private CommunityMonitor(
      JobSettings settings, @Nullable String uidPrefix, boolean countsLateEvents) {
    this.settings = settings;
    this.uidPrefix = uidPrefix;
    this.countsLateEvents = countsLateEvents;
  }

  /** A monitor that watches every graph with these settings. */
  public static CommunityMonitor of(MonitorSettings settings) {
    return new CommunityMonitor(JobSettings.of(settings), null, true);
  }

  /** The monitor of {@code run} and {@code replay}, whose operators' uids have no prefix. */
  @Internal
  public static CommunityMonitor of(JobSettings settings) {
    return new CommunityMonitor(settings, "", true);
  }

  /** Watches one graph with settings of its own. Its windows must be those of the others. */
  public CommunityMonitor forGraph(String graph, MonitorSettings own) {
    return with(settings.withGraph(graph, own));
  }

  /** Takes each event for an account that touches an item, and ties accounts this near in time. */
  public CommunityMonitor coAction(Duration within) {
    return with(settings.withCoAction(within));
  }

  /** Sets how many subtasks one graph's window can spread over. It is fixed with the state. */
  public CommunityMonitor shards(int shards) {
    return with(settings.withMeans(settings.threads(), shards, settings.maxEdges()));
  }

  /** Sets the threads for one graph's analysis; 0, the default, is for all cores. */
  public CommunityMonitor threads(int threads) {
    return with(settings.withMeans(threads, settings.shards(), settings.maxEdges()));
  }

  /** Skips a window that has more edges than this. */
  public CommunityMonitor maxEdges(long edges) {
    return with(settings.withMeans(settings.threads(), settings.shards(), edges));
  }

  /**
   * Counts no event whose slide has closed, even in the windows that are left to it. The state is
   * smaller then.
   */
  public CommunityMonitor dropLateEvents() {
    return new CommunityMonitor(settings, uidPrefix, false);
  }

  /** Names the operators and their uids. The default is made from the windows. */
  public CommunityMonitor name(String name) {
    return new CommunityMonitor(settings, name + "-", countsLateEvents);
  }

  /**
   * Adds the monitor to the events' job.
   *
   * @return each graph's results in order, with their {@code windowEnd} as the timestamp
   */
  public ResultStream apply(DataStream<EdgeEvent> events) {
    StreamExecutionEnvironment env = events.getExecutionEnvironment();
    if (env.getConfiguration().get(ExecutionOptions.RUNTIME_MODE)
        != RuntimeExecutionMode.STREAMING) {
      throw new UserException("a CommunityMonitor needs the STREAMING runtime mode");
    }
    CommunityMonitor named = uidPrefix == null ? name(unusedName(env)) : this;
    WindowLayout layout = settings.layout();
    SingleOutputStreamOperator<Batch> batches =
        events
            .transform(
                named.uid("batch"), TypeInformation.of(Batch.class), new BatchOperator(layout))
            .uid(named.uid("batch"))
            .setParallelism(events.getParallelism());
    SingleOutputStreamOperator<DueChunk> admitted =
        ShardKeys.partition(batches, batch -> ShardKeys.of(batch.graph(), batch.shard()))
            .connect(batches.getSideOutput(BatchOperator.LAST_PANE).broadcast())
            .transform(
                named.uid("admit"),
                TypeInformation.of(DueChunk.class),
                new WatermarkAdmission(layout, countsLateEvents))
            .uid(named.uid("admit"));
    return new ResultStream(
        named.applyToAdmitted(admitted, IdSource.NONE),
        admitted.getSideOutput(WatermarkAdmission.LATE),
        batches.getSideOutput(BatchOperator.UNUSABLE));
  }

  /**
   * The steps after admission, for an input that keeps time by other means than watermarks.
   *
   * @param admitted already {@linkplain ShardKeys#partition partitioned}
   */
  @Internal
  public DataStream<Result> applyToAdmitted(DataStream<DueChunk> admitted, IdSource ids) {
    CheckpointConfig checkpoints = admitted.getExecutionEnvironment().getCheckpointConfig();
    Duration work = workBetweenBarriers(checkpoints);
    long backgroundEdges = checkpoints.isCheckpointingEnabled() ? BACKGROUND_EDGES : Long.MAX_VALUE;
    return DataStreamUtils.reinterpretAsKeyedStream(admitted, WindowOperator::keyOf, ShardKeys.TYPE)
        .transform(
            uid("window"),
            TypeInformation.of(DueChunk.class),
            new WindowOperator(settings.layout(), countsLateEvents, work))
        .uid(uid("window"))
        .keyBy(DueChunk::graph, Types.STRING)
        .transform(
            uid("analysis"),
            RESULT_TYPE,
            new AnalysisOperator(settings.analysis(), ids, backgroundEdges, work))
        .uid(uid("analysis"));
  }

  private CommunityMonitor with(JobSettings other) {
    return new CommunityMonitor(other, uidPrefix, countsLateEvents);
  }

  private String uid(String step) {
    return uidPrefix + step;
  }

  private String unusedName(StreamExecutionEnvironment env) {
    Windowing windows = settings.windowing();
    String name =
        "riftwatch-%s-%s".formatted(windows.lengthInWords(), Durations.format(windows.slide()));
    long taken =
        Jobs.uids(env)
            .filter(uid -> uid.startsWith(name + "-") && uid.endsWith("-analysis"))
            .count();
    return taken == 0 ? name : name + "-" + (taken + 1);
  }

  /** Never less than the checkpoint interval, or operators would sit idle until the barrier. */
  private static Duration workBetweenBarriers(CheckpointConfig checkpoints) {
    if (!checkpoints.isCheckpointingEnabled()) {
      return ChronoUnit.FOREVER.getDuration();
    }
    long interval =
        checkpoints.getCheckpointInterval() + checkpoints.getMinPauseBetweenCheckpoints();
    return Duration.ofMillis(Math.max(LEAST_WORK_BETWEEN_BARRIERS.toMillis(), interval));
  }
}
