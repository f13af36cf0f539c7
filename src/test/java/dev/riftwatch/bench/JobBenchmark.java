package dev.riftwatch.bench;

import dev.riftwatch.Child;
import dev.riftwatch.flink.local.BaselineJob;
import dev.riftwatch.kafka.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Unmatched;

@Command(
    name = "job",
    description = {
      "Times the whole job from Kafka, beside a job that only reads and one that updates RocksDB"
          + " once per event. Each runs in a new JVM; the figure is the median of the rounds.",
      "Options that are not listed here go to `riftwatch run`."
    })
final class JobBenchmark implements Callable<Integer> {
  private static final String TOPIC = "benchmark";
  private static final List<String> JOBS =
      List.of("read and discard", "one RocksDB update per event", "riftwatch");

  @Parameters(index = "0", paramLabel = "FILE", description = "Any file of events.")
  private Path file;

  @Option(names = "--columns", description = "As for `riftwatch produce`.")
  private String columns;

  @Option(names = "--rounds", description = "How often each job runs (default: 3).")
  private int rounds = 3;

  @Unmatched private List<String> runOptions = new ArrayList<>();

  @Override
  public Integer call() throws Exception {
    List<String> options = Stream.concat(Stream.of("--until-end"), runOptions.stream()).toList();
    try (Rig rig = new Rig()) {
      long events = load(rig);
      double[][] seconds = new double[JOBS.size()][rounds];
      for (int round = 0; round < rounds; round++) {
        seconds[0][round] = Rig.time(baseline("discard", rig));
        seconds[1][round] = Rig.time(baseline("per-event", rig));
        seconds[2][round] = Rig.time(rig.run(TOPIC, options));
      }
      System.out.printf("%,d events; riftwatch run %s%n%n", events, String.join(" ", options));
      System.out.println("| job | seconds | events/s | speed against per-event | rounds |");
      System.out.println("|---|---|---|---|---|");
      for (int job = 0; job < JOBS.size(); job++) {
        double median = Rig.median(seconds[job]);
        System.out.printf(
            "| %s | %.1f | %,.0f | %.2f× | %s |%n",
            JOBS.get(job),
            median,
            events / median,
            Rig.median(seconds[1]) / median,
            Arrays.stream(seconds[job]).mapToObj("%.1f"::formatted).toList());
      }
    }
    return 0;
  }

  /**
   * Has {@code produce} read the file, and copies its messages to a topic of several partitions.
   */
  private long load(Rig rig) throws Exception {
    List<String> layout = columns == null ? List.of() : List.of("--columns", columns);
    Child.riftwatch(rig.folder, "produce", file.toAbsolutePath(), layout, rig.servers())
        .awaitExit(0, Duration.ofDays(1));
    TopicPartition staged = new TopicPartition(Topics.DEFAULT_INPUT, 0);
    try (Consumer<byte[], byte[]> consumer = rig.kafka().consumer(Map.of())) {
      consumer.assign(List.of(staged));
      long end = consumer.endOffsets(List.of(staged)).get(staged);
      Stream<byte[]> messages =
          Stream.generate(() -> consumer)
              .takeWhile(reader -> reader.position(staged) < end)
              .flatMap(reader -> reader.poll(Duration.ofSeconds(1)).records(staged).stream())
              .map(ConsumerRecord::value);
      return rig.load(TOPIC, messages.iterator());
    }
  }

  private static Child baseline(String name, Rig rig) throws IOException {
    return Rig.java(
        rig.folder,
        BaselineJob.class,
        name,
        rig.kafka().servers(),
        TOPIC,
        Files.createTempDirectory(rig.folder, name));
  }
}
