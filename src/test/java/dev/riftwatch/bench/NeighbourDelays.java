package dev.riftwatch.bench;

import dev.riftwatch.event.Durations;
import dev.riftwatch.event.EdgeEvent;
import dev.riftwatch.event.WindowSummary;
import dev.riftwatch.event.Windowing;
import dev.riftwatch.feed.EventSender;
import dev.riftwatch.flink.kafka.source.KafkaInput;
import dev.riftwatch.flink.local.FlinkCluster;
import dev.riftwatch.synthetic.Scenario;
import dev.riftwatch.synthetic.SocialStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.stream.Streams;

/** How long a small graph's results take, before and after a large graph joins it on a subtask. */
record NeighbourDelays(Rig rig, FlinkCluster flink) {
  private static final String TOPIC = "benchmark";
  private static final Windowing WINDOWS = new Windowing(20_000, 5_000);

  // Both are timed once their windows are full.
  private static final int FILLING_SLIDES = 4;
  private static final int TIMED_SLIDES = 6;
  private static final int SLIDES = FILLING_SLIDES + TIMED_SLIDES;

  private record Delay(String graph, long slide, long edges, double seconds) {}

  void print(int largeMembers) throws Exception {
    flink.run(
        List.of("-p", "1"),
        rig.jobOptions(
            TOPIC,
            "--window",
            WINDOWS.lengthInWords(),
            "--slide",
            Durations.format(WINDOWS.slide()),
            // These make the large graph take seconds.
            "--overlapping",
            "--threads",
            "1"));
    long start = WINDOWS.endAfter(System.currentTimeMillis() + WINDOWS.slide());
    List<EdgeEvent> events =
        Stream.concat(
                events("small", 500, start, 2 * SLIDES + 2),
                events("large", largeMembers, start + SLIDES * WINDOWS.slide(), SLIDES + 2))
            .sorted(Comparator.comparingLong(EdgeEvent::time))
            .toList();
    var feeding = CompletableFuture.runAsync(() -> Failable.run(() -> sendOnTime(events)));
    List<Delay> delays = new ArrayList<>();
    rig.awaitWindows(
        3 * SLIDES,
        window -> {
          long end = window.windowEnd().toEpochMilli();
          long closedAt = end + KafkaInput.DEFAULT_LATENESS.toMillis();
          delays.add(
              new Delay(
                  window.graph(),
                  (end - start) / WINDOWS.slide(),
                  ((WindowSummary) window.finding()).edges(),
                  (System.currentTimeMillis() - closedAt) / 1e3));
        });
    feeding.join();

    System.out.println("| graph | edges | median delay | longest |\n|---|---|---|---|");
    row("small, alone", delays, "small", 0);
    row("small, beside the large one", delays, "small", SLIDES);
    row("large", delays, "large", SLIDES);
  }

  private static Stream<EdgeEvent> events(String graph, int members, long start, int slides) {
    Scenario scenario =
        new Scenario()
            .graph(graph)
            .windowing(WINDOWS)
            .members(members, 40, 200)
            .slides(slides)
            .start(Instant.ofEpochMilli(start));
    return Streams.of(new SocialStream(scenario)).flatMap(List::stream);
  }

  private void sendOnTime(List<EdgeEvent> events) throws InterruptedException {
    try (EventSender sender = EventSender.open(rig.kafka(), TOPIC)) {
      for (EdgeEvent event : events) {
        TimeUnit.MILLISECONDS.sleep(event.time() - System.currentTimeMillis());
        sender.send(event);
      }
    }
  }

  private static void row(String name, List<Delay> all, String graph, int firstSlide) {
    List<Delay> timed =
        all.stream()
            .filter(delay -> delay.graph.equals(graph) && delay.slide > firstSlide + FILLING_SLIDES)
            .limit(TIMED_SLIDES)
            .toList();
    double[] seconds = timed.stream().mapToDouble(Delay::seconds).sorted().toArray();
    System.out.printf(
        "| %s | %,d | %.1f s | %.1f s |%n",
        name, timed.get(0).edges, Rig.median(seconds), seconds[seconds.length - 1]);
  }
}
