package dev.riftwatch.bench;

import dev.riftwatch.Child;
import dev.riftwatch.bench.ProcessorTime.OfThread;
import dev.riftwatch.flink.local.FlinkCluster;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What each stage costs while a live job works through a backlog, by its threads' names. */
record StageCosts(Rig rig, FlinkCluster flink, List<Child> taskManagers) {
  private static final String TOPIC = "benchmark";

  private enum Stage {
    READ("read and decode", "Source"),
    CLOCK("clock (one subtask)", "clock"),
    WINDOW("admit and window", "admit"),
    ANALYSIS("analysis and JSON", "analysis|ForkJoinPool|riftwatch-analy"),
    SINK("outbox and sink (one subtask)", "outbox|kafka-producer"),
    NETWORK("Flink's network", "Flink Netty|OutputFlusher"),
    STATE("RocksDB and checkpoints", "rocksdb|AsyncOperations|Flink-RocksDB"),
    COLLECTOR("garbage collector", "GC |VM Thread"),
    COMPILER("JIT compiler", "C[12] Compiler"),
    OTHER("the rest", "");

    final String words;
    final Pattern threads;

    Stage(String words, String threads) {
      this.words = words;
      this.threads = Pattern.compile(threads);
    }

    static Stage of(OfThread thread) {
      return Stream.of(values())
          .filter(stage -> stage.threads.matcher(thread.name()).lookingAt())
          .findFirst()
          .orElseThrow();
    }
  }

  void print(int graphs, int members, int bridges) throws Exception {
    long events = rig.load(TOPIC, ManyGraphsBenchmark.messages(graphs, members, 300));
    Map<Stage, Double> before = seconds();
    flink.run(
        List.of("-p", "2"),
        rig.jobOptions(TOPIC, "--window", "5m", "--slide", "1m", "--bridges", "" + bridges));
    // The last slide would close only at the pace of the clock.
    rig.awaitWindows(graphs * (ManyGraphsBenchmark.SLIDES - 1), window -> {});
    Map<Stage, Double> spent = seconds();
    before.forEach((stage, earlier) -> spent.merge(stage, -earlier, Double::sum));
    // Compiling ends, and so sets no limit.
    double compiling = spent.remove(Stage.COMPILER);
    double total = spent.values().stream().mapToDouble(Double::doubleValue).sum();

    System.out.printf(
        "%,d events of %d graphs; %.1f s of compiling is left out%n%n", events, graphs, compiling);
    System.out.println("| stage | processor seconds | share |\n|---|---|---|");
    spent.forEach(
        (stage, own) ->
            System.out.printf("| %s | %.1f | %.1f%% |%n", stage.words, own, 100 * own / total));
    double single = Math.max(spent.get(Stage.CLOCK), spent.get(Stage.SINK));
    System.out.println("\n| cores | predicted events/s | limited by |\n|---|---|---|");
    for (int cores : List.of(2, 16, 64)) {
      System.out.printf(
          "| %d | %,.0f | %s |%n",
          cores,
          events / Math.max(total / cores, single),
          total / cores > single ? "all cores" : "one subtask");
    }
    System.out.println();
  }

  private Map<Stage, Double> seconds() throws IOException {
    Map<Stage, Double> byStage = new EnumMap<>(Stage.class);
    for (Child taskManager : taskManagers) {
      for (OfThread thread : ProcessorTime.byThread(taskManager)) {
        byStage.merge(Stage.of(thread), thread.seconds(), Double::sum);
        byStage.merge(Stage.OTHER, -thread.seconds(), Double::sum);
      }
      // The whole has the threads that have ended too.
      byStage.merge(Stage.OTHER, ProcessorTime.soFar(taskManager), Double::sum);
    }
    return byStage;
  }
}
