package dev.riftwatch.flink.kafka.clock;

import dev.riftwatch.event.UserException;
import dev.riftwatch.flink.chunk.WindowLayout;
import dev.riftwatch.flink.internal.Jobs;
import dev.riftwatch.flink.internal.OneInputOperator;
import dev.riftwatch.flink.kafka.source.KafkaInput;
import dev.riftwatch.flink.kafka.source.LogRewrittenException;
import dev.riftwatch.flink.kafka.source.ReadPlan;
import dev.riftwatch.flink.kafka.source.ReadReport;
import dev.riftwatch.flink.kafka.source.ReadReport.BatchHeader;
import dev.riftwatch.flink.kafka.source.ReadReport.PartitionProgress;
import dev.riftwatch.flink.message.Message;
import dev.riftwatch.report.Sentences;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/**
 * Runs the {@link EventClock}. It rules in which window each batch is due, and its watermark is the
 * end of the last window that any graph has closed. For a live input it also tells each shard how
 * far its own graph has closed, and must then be keyed by {@link #KEY}.
 *
 * <p>There is one subtask, because silence and the end of input are facts about all partitions at
 * once. It sees reports on the events, never the events.
 */
public final class ClockOperator extends OneInputOperator<ReadReport, Ruling> {
  /** Where input that could not be used comes out. */
  public static final OutputTag<Message> REJECTIONS =
      new OutputTag<>("rejections", TypeInformation.of(Message.class));

  /** The one key, under which the graphs' clocks are kept. */
  public static final int KEY = 0;

  private static final long serialVersionUID = 1L;
  private static final long TICK_MILLIS = 100;

  private final WindowLayout layout;
  private final ReadPlan plan;
  private final KafkaInput kafka;
  private final String outputTopic;

  private transient ListState<byte[]> saved;
  private transient ClockState state;
  private transient EventClock clock;
  private transient IngestStatus status;
  private transient long announcedEnd;
  private transient boolean ended;
  private transient EndOffsetPoller poller;

  public ClockOperator(WindowLayout layout, ReadPlan plan, KafkaInput kafka, String outputTopic) {
    this.outputTopic = outputTopic;
    this.layout = layout;
    this.plan = plan;
    this.kafka = kafka;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    saved =
        context
            .getOperatorStateStore()
            .getListState(
                new ListStateDescriptor<>(
                    "clock", PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO));
    state = ClockState.fresh(layout, plan, outputTopic);
    try {
      for (byte[] bytes : saved.get()) {
        ClockState restored = ClockState.fromBytes(bytes);
        restored.resumeAs(state);
        state = restored;
      }
    } catch (UserException unfit) {
      throw Jobs.fatal(unfit);
    }
  }

  @Override
  public void open() throws Exception {
    if (plan.isFinite()) {
      clock = new FiniteClock(state);
    } else {
      setCurrentKey(KEY);
      Timing timing =
          new Timing(layout.windowing(), kafka.lateness().toMillis(), kafka.idle().toMillis());
      clock =
          new LiveClock(
              state, timing, KeyedClocks.of(getKeyedStateStore()), this::closeThrough, now());
    }
    status = new IngestStatus(clock, state, getMetricGroup().addGroup("riftwatch"), now());
    announcedEnd = Long.MIN_VALUE;
    poller = new EndOffsetPoller(kafka);
    every(TICK_MILLIS, 0, this::tick);
  }

  @Override
  protected void process(ReadReport report) throws Exception {
    for (BatchHeader batch : report.batches()) {
      admit(batch);
    }
    report.rejections().forEach(this::reject);
    for (PartitionProgress progress : report.progress()) {
      state.positions.read(progress);
      clock.read(progress, now());
    }
    status.delivered(report);
    announce();
  }

  @Override
  public void processWatermark(Watermark upstream) {
    // Time is decided here.
  }

  @Override
  protected void processIdleness(boolean isIdle) {
    // And so is idleness.
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    clock.save();
    saved.update(List.of(state.toBytes()));
  }

  @Override
  public void finish() {
    clock.endOfInput();
    announce();
  }

  @Override
  public void close() {
    if (poller != null) {
      poller.close();
    }
  }

  private void admit(BatchHeader batch) throws Exception {
    OptionalLong due = clock.admit(batch);
    if (!due.equals(OptionalLong.of(batch.pane()))) {
      status.late(batch.records());
    }
    if (due.isPresent()) {
      status.admitted(batch.events(), now());
    } else {
      status.rejected(batch.records(), () -> Ruling.whyTooLate(batch.pane(), layout.windowing()));
    }
    rule(new Ruling(batch.graph(), batch.shard(), batch.number(), due.orElse(Ruling.TOO_LATE)));
  }

  private void rule(Ruling ruling) {
    emit(ruling);
  }

  private void reject(Message rejection) {
    status.rejected(1, () -> Sentences.of(rejection.read()));
    emitTo(REJECTIONS, rejection);
  }

  private void closeThrough(String graph, long end) {
    for (int shard = 0; shard < layout.shards(); shard++) {
      rule(new Ruling(graph, shard, Ruling.CLOSING, end));
    }
  }

  private void tick() throws Exception {
    Future<EndOffsets> answer = poller.takeAnswer();
    if (answer != null) {
      takeIn(answer);
    }
    poller.askIfDue(now(), state.positions::all);
    if (!ended && state.positions.hasReadAll()) {
      ended = true;
      clock.endOfInput();
      new BackfillProgress(context()).drawAt(state.closedEnd);
      status.logEnd();
    }
    announce();
    if (!ended) {
      status.log(now());
    }
  }

  private void takeIn(Future<EndOffsets> answer) throws Exception {
    EndOffsets poll;
    try {
      poll = answer.get();
    } catch (ExecutionException failure) {
      if (failure.getCause() instanceof LogRewrittenException rewritten) {
        throw rewritten;
      }
      clock.unreachable(now());
      status.brokersAnswer(false);
      return;
    }
    for (Positions.Loss loss : state.positions.reconcile(poll)) {
      status.lost(loss);
      emitTo(REJECTIONS, Message.of(loss.toRejected()));
    }
    clock.polled(poll, now());
    status.brokersAnswer(true);
  }

  private void announce() {
    if (state.closedEnd > announcedEnd) {
      announcedEnd = state.closedEnd;
      output.emitWatermark(new Watermark(announcedEnd));
    }
  }

  private record KeyedClocks(MapState<String, byte[]> clocks) implements LiveClock.ClockStore {
    static KeyedClocks of(KeyedStateStore store) {
      return new KeyedClocks(
          store.getMapState(
              new MapStateDescriptor<>(
                  "graph-clocks",
                  Types.STRING,
                  PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO)));
    }

    @Override
    public byte @Nullable [] get(String graph) throws Exception {
      return clocks.get(graph);
    }

    @Override
    public void put(String graph, byte[] clock) throws Exception {
      clocks.put(graph, clock);
    }

    @Override
    public Iterable<Map.Entry<String, byte[]>> entries() throws Exception {
      return clocks.entries();
    }
  }
}
