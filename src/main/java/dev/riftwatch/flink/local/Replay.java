package dev.riftwatch.flink.local;

import dev.riftwatch.event.EdgeEvent;
import dev.riftwatch.flink.CommunityMonitor;
import dev.riftwatch.flink.JobConfiguration;
import dev.riftwatch.flink.JobSettings;
import dev.riftwatch.flink.internal.Directories;
import dev.riftwatch.flink.message.Message;
import dev.riftwatch.flink.message.ToMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.state.rocksdb.RocksDBConfigurableOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.Collector;
import org.rocksdb.CompressionType;

/** The monitor over events from files, on a cluster inside this process. */
public final class Replay implements AutoCloseable {
  private final int parallelism;
  private final Path scratch;
  private final LocalCluster cluster;

  /**
   * Starts Flink in the background, so that the caller can read its files meanwhile.
   *
   * @param parallelism 0 for all cores
   */
  public Replay(int parallelism) throws IOException {
    this.parallelism = JobSettings.localParallelism(parallelism);
    this.scratch = Files.createTempDirectory("riftwatch-replay");
    this.cluster = new LocalCluster(this.parallelism, scratch, scratchState());
  }

  /**
   * Runs the job to the end of the events.
   *
   * @param events in time order
   * @param out gets the records by window, then by graph, on one thread at a time
   */
  public void run(JobSettings settings, Iterator<EdgeEvent> events, Consumer<Message> out)
      throws Exception {
    try (InProcess<Iterator<EdgeEvent>> source = InProcess.share(events);
        InProcess<Consumer<Message>> sink = InProcess.share(out)) {
      var env = new StreamExecutionEnvironment(JobConfiguration.required());
      env.setParallelism(parallelism);
      DataStream<EdgeEvent> read =
          env.fromSequence(0, 0)
              .uid("start")
              .setParallelism(1)
              .flatMap(new EventFeed(source))
              .uid("files")
              .setParallelism(1)
              .assignTimestampsAndWatermarks(SortedWatermarks.of(settings.windowing()))
              .uid("time");
      CommunityMonitor.of(settings)
          .dropLateEvents()
          .apply(read)
          .map(new ToMessage(false))
          .uid("json")
          .transform("in order", TypeInformation.of(Message.class), new InOrderOperator())
          .uid("in-order")
          .setParallelism(1)
          .flatMap(new Drain(sink))
          .uid("out")
          .setParallelism(1);
      cluster.run(env, () -> {});
    }
  }

  @Override
  public void close() throws IOException {
    cluster.close();
    Directories.delete(scratch);
  }

  private record EventFeed(InProcess<Iterator<EdgeEvent>> events)
      implements FlatMapFunction<Long, EdgeEvent> {
    @Override
    public void flatMap(Long start, Collector<EdgeEvent> out) {
      events.get().forEachRemaining(out::collect);
    }
  }

  private record Drain(InProcess<Consumer<Message>> sink)
      implements FlatMapFunction<Message, Long> {
    @Override
    public void flatMap(Message message, Collector<Long> nothing) {
      sink.get().accept(message);
    }
  }

  /** A replay's state is soon deleted and never copied, so it is not worth compressing. */
  private static Configuration scratchState() {
    return new Configuration()
        .set(
            RocksDBConfigurableOptions.COMPRESSION_PER_LEVEL,
            List.of(CompressionType.NO_COMPRESSION));
  }
}
