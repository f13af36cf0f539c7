package dev.riftwatch.bench;

import dev.riftwatch.Child;
import dev.riftwatch.event.EdgeEvent;
import dev.riftwatch.event.Op;
import dev.riftwatch.feed.EventSender;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "soak",
    description =
        "Feeds the job ever-new node names, and prints its heap after a collection and its state.")
final class Soak implements Callable<Integer> {
  private static final int EVENTS_A_SECOND = 5_000;
  private static final int GROUP_SIZE = 15;
  private static final int LIVE_GROUPS = 600;

  /** Enough to fill the monitor's memory of dead communities in the first third of a run. */
  private static final int NEW_GROUPS_A_SECOND = 20;

  private static final int SAMPLES = 10;

  @Option(names = "--minutes", description = "How long to run (default: ${DEFAULT-VALUE}).")
  private int minutes = 30;

  private final Random random = new Random(1);

  @Override
  public Integer call() throws Exception {
    List<String> windows = List.of("--window", "30s", "--slide", "5s");
    try (Rig rig = new Rig();
        Child job =
            rig.run("edges", Stream.of(windows, rig.withMetrics()).flatMap(List::stream).toList());
        EventSender sender = EventSender.open(rig.kafka(), "edges")) {
      job.awaitOutput("Waiting for events");
      System.out.println("| minute | names so far | windows | heap | checkpoint | on disk |");
      System.out.println("|---|---|---|---|---|---|");
      long start = System.currentTimeMillis();
      for (int second = 1; second <= 60 * minutes; second++) {
        long time = start + 1_000L * second;
        Thread.sleep(Math.max(0, time - System.currentTimeMillis()));
        for (int i = 0; i < EVENTS_A_SECOND; i++) {
          sender.send(event(second, time));
        }
        if (second % (60 * minutes / SAMPLES) == 0) {
          sample(second, rig, job);
        }
      }
    }
    return 0;
  }

  /** Groups are born and die all the time, and no name ever comes back. */
  private EdgeEvent event(int second, long time) {
    int oldest = second * NEW_GROUPS_A_SECOND;
    int group = oldest + random.nextInt(LIVE_GROUPS);
    int otherGroup = random.nextInt(10) == 0 ? oldest + random.nextInt(LIVE_GROUPS) : group;
    int member = random.nextInt(GROUP_SIZE);
    int other = (member + 1 + random.nextInt(GROUP_SIZE - 1)) % GROUP_SIZE;
    return new EdgeEvent("soak", Op.ADD, group + "-" + member, otherGroup + "-" + other, time, 1);
  }

  private static void sample(int second, Rig rig, Child job) throws Exception {
    Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
    new Child(rig.folder, Map.of(), jcmd, job.pid(), "GC.run").awaitExit(0);
    System.out.printf(
        "| %d | %,d | %.0f | %.0f MB | %.1f MB | %.1f MB |%n",
        second / 60,
        (second * NEW_GROUPS_A_SECOND + LIVE_GROUPS) * GROUP_SIZE,
        rig.metric("riftwatch_windows"),
        rig.metric("taskmanager_Status_JVM_Memory_Heap_Used") / 1e6,
        rig.metric("lastCheckpointFullSize") / 1e6,
        bytesUnder(rig.state().resolve("flink")) / 1e6);
  }

  /** By {@code du}, since files come and go while they are counted. */
  private static double bytesUnder(Path folder) throws Exception {
    Process du = new ProcessBuilder("du", "-sk", folder.toString()).start();
    try (var output = du.inputReader()) {
      return 1024.0 * Long.parseLong(output.readLine().replaceAll("\\s.*", ""));
    }
  }
}
