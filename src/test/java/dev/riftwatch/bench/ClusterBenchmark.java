package dev.riftwatch.bench;

import dev.riftwatch.Child;
import dev.riftwatch.flink.local.FlinkCluster;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "cluster",
    description =
        "Runs the job jar on two TaskManager processes. Prints each stage's processor time, the event rate that this predicts for more cores, and small graphs' delay beside a large one. It needs Linux.")
final class ClusterBenchmark implements Callable<Integer> {
  /** The compiler and the collector that a long-running job has. */
  private static final String JVM_OPTIONS = "-Xmx2g -XX:+UseParallelGC";

  @Option(names = "--graphs", description = "For the stages (default: ${DEFAULT-VALUE}).")
  private int graphs = 64;

  @Option(names = "--members", description = "In each of those (default: ${DEFAULT-VALUE}).")
  private int members = 1_500;

  @Option(names = "--bridges", description = "For the stages (default: ${DEFAULT-VALUE}).")
  private int bridges = 20;

  @Option(names = "--large", description = "The large graph's members (default: ${DEFAULT-VALUE}).")
  private int largeMembers = 100_000;

  @Option(names = "--only", description = "One of ${COMPLETION-CANDIDATES}.")
  private List<Part> parts = List.of(Part.values());

  private enum Part {
    STAGES,
    NEIGHBOURS
  }

  @Override
  public Integer call() throws Exception {
    for (Part part : parts) {
      try (Rig rig = new Rig();
          FlinkCluster flink = new FlinkCluster(rig.folder.resolve("flink"), 1, JVM_OPTIONS)) {
        flink.start("jobmanager");
        List<Child> taskManagers = List.of(flink.start("taskmanager"), flink.start("taskmanager"));
        if (part == Part.STAGES) {
          new StageCosts(rig, flink, taskManagers).print(graphs, members, bridges);
        } else {
          new NeighbourDelays(rig, flink).print(largeMembers);
        }
      }
    }
    return 0;
  }
}
