package dev.riftwatch.bench;

import static org.awaitility.Awaitility.await;

import dev.riftwatch.Child;
import dev.riftwatch.event.EdgeEvent;
import dev.riftwatch.feed.EventSender;
import dev.riftwatch.synthetic.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "outbox",
    description =
        "Times resuming from a checkpoint that holds a large transaction's records, and from the next, which holds none. It needs Linux.")
final class OutboxBenchmark implements Callable<Integer> {
  private static final String TOPIC = "benchmark";
  private static final List<String> OPTIONS =
      List.of("--window", "1m", "--slide", "1m", "--bridges", "0", "--tracking", "raw");
  private static final long START = Scenario.USUAL_START.toEpochMilli();

  @Option(names = "--members", description = "Each has a record in it (default: ${DEFAULT-VALUE}).")
  private int members = 1_000_000;

  /** A complete checkpoint, and the size of what it holds beside RocksDB's files. */
  private record Checkpoint(long number, long bytes) {}

  @Override
  public Integer call() throws Exception {
    try (Rig rig = new Rig()) {
      try (EventSender sender = EventSender.open(rig.kafka(), TOPIC)) {
        for (int member = 0; member < members; member++) {
          sender.send(EdgeEvent.add("u" + member, "hub" + member % 1_000, START));
        }
        sender.send(EdgeEvent.add("tick", "tock", START + 90_000));
      }
      try (Child job = rig.run(TOPIC, OPTIONS)) {
        job.awaitOutput("Watching");
        awaitCheckpoint(rig, checkpoint -> checkpoint.bytes > 10L * members);
      }
      System.out.println(
          "| outbox | seconds until the next checkpoint | processor seconds |\n|---|---|---|");
      resume(rig);
      resume(rig);
    }
    return 0;
  }

  private static void resume(Rig rig) throws IOException {
    Checkpoint from = awaitCheckpoint(rig, any -> true);
    long start = System.nanoTime();
    try (Child job = rig.resume(TOPIC, OPTIONS)) {
      awaitCheckpoint(rig, next -> next.number > from.number);
      System.out.printf(
          "| %.1f MB | %.1f | %.1f |%n",
          from.bytes / 1e6, (System.nanoTime() - start) / 1e9, ProcessorTime.soFar(job));
    }
  }

  private static Checkpoint awaitCheckpoint(Rig rig, Predicate<Checkpoint> wanted) {
    return await()
        .atMost(Child.PATIENCE)
        .pollInterval(Duration.ofMillis(25))
        // Files come and go while they are listed.
        .ignoreExceptions()
        .until(() -> latest(rig.state().resolve("flink/checkpoints")), wanted);
  }

  private static Checkpoint latest(Path checkpoints) throws IOException {
    try (Stream<Path> files = Files.walk(checkpoints, 3)) {
      return files
          .filter(file -> file.endsWith("_metadata"))
          .map(Path::getParent)
          .map(
              folder ->
                  new Checkpoint(
                      Long.parseLong(folder.getFileName().toString().replace("chk-", "")),
                      FileUtils.sizeOf(folder.toFile())))
          .max(Comparator.comparingLong(Checkpoint::number))
          .orElseThrow();
    }
  }
}
