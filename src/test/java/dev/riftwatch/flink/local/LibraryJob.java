package dev.riftwatch.flink.local;

import dev.riftwatch.event.Durations;
import dev.riftwatch.event.EdgeEvent;
import dev.riftwatch.event.Windowing;
import dev.riftwatch.flink.CommunityMonitor;
import dev.riftwatch.flink.JobSettings;
import dev.riftwatch.input.record.EventRules;
import dev.riftwatch.monitor.MonitorSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.util.Collector;

/**
 * {@link CommunityMonitor} in a job with Flink's default settings, which discards the results.
 *
 * <pre>LibraryJob FILE WINDOW SLIDE [CO_ACTION]</pre>
 *
 * <p>The file has a header, and then {@code graph,op,source,target,time} in time order.
 */
public final class LibraryJob {
  private LibraryJob() {}

  public static void main(String[] args) throws Exception {
    Windowing windows =
        new Windowing(Durations.parse(args[1]).toMillis(), Durations.parse(args[2]).toMillis());
    CommunityMonitor monitor = CommunityMonitor.of(MonitorSettings.defaults(windows));
    int parallelism = JobSettings.localParallelism(0);
    try (LocalCluster cluster =
        new LocalCluster(
            parallelism, Path.of(args[0]).resolveSibling("flink"), new Configuration())) {
      StreamExecutionEnvironment env = new StreamExecutionEnvironment().setParallelism(parallelism);
      DataStream<EdgeEvent> events =
          env.fromData(args[0])
              .flatMap(LibraryJob::read, TypeInformation.of(EdgeEvent.class))
              .setParallelism(1)
              .assignTimestampsAndWatermarks(SortedWatermarks.of(windows));
      (args.length > 3 ? monitor.coAction(Durations.parse(args[3])) : monitor)
          .apply(events)
          .sinkTo(new DiscardingSink<>());
      cluster.run(env, () -> {});
    }
    System.exit(0);
  }

  private static void read(String file, Collector<EdgeEvent> out) throws IOException {
    try (Stream<String> lines = Files.lines(Path.of(file))) {
      lines.skip(1).map(line -> line.split(",", -1)).map(LibraryJob::event).forEach(out::collect);
    }
  }

  private static EdgeEvent event(String[] cells) {
    return new EdgeEvent(
        cells[0], EventRules.opNamed(cells[1]), cells[2], cells[3], Long.parseLong(cells[4]), 1);
  }
}
