package dev.riftwatch.bench;

import dev.riftwatch.event.EdgeEvent;
import dev.riftwatch.feed.EventJson;
import dev.riftwatch.synthetic.Scenario;
import dev.riftwatch.synthetic.SocialStream;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "graphs",
    description = "Times the job from Kafka on many small graphs, and on one of as many members.")
final class ManyGraphsBenchmark implements Callable<Integer> {
  static final int SLIDES = 30;

  @Option(names = "--graphs", description = "How many small graphs (default: ${DEFAULT-VALUE}).")
  private int graphs = 1_000;

  @Option(names = "--members", description = "In each (default: ${DEFAULT-VALUE}).")
  private int members = 100;

  @Option(names = "--bridges", description = "As for `riftwatch run` (default: ${DEFAULT-VALUE}).")
  private int bridges = 20;

  @Override
  public Integer call() throws Exception {
    List<String> options =
        List.of("--until-end", "--window", "5m", "--slide", "1m", "--bridges", "" + bridges);
    try (Rig rig = new Rig()) {
      long inOne = rig.load("one", messages(1, graphs * members, 300));
      long inMany = rig.load("many", messages(graphs, members, 40));
      double one = inOne / Rig.time(rig.run("one", options));
      double many = inMany / Rig.time(rig.run("many", options));
      System.out.println("| input | events | events/s | against one graph |\n|---|---|---|---|");
      System.out.printf("| one graph | %,d | %,.0f | |%n", inOne, one);
      System.out.printf("| %,d graphs | %,d | %,.0f | %.2f× |%n", graphs, inMany, many, many / one);
    }
    return 0;
  }

  static Iterator<byte[]> messages(int graphs, int members, int largestCommunity) {
    List<SocialStream> streams =
        IntStream.range(0, graphs)
            .mapToObj(graph -> new Scenario().seed(graph).graph("g" + graph).slides(SLIDES))
            .map(shape -> shape.members(members, largestCommunity / 3, largestCommunity))
            .map(SocialStream::new)
            .toList();
    EventJson json = new EventJson();
    return IntStream.range(0, SLIDES)
        .boxed()
        .flatMap(
            slide ->
                streams.stream()
                    .flatMap(stream -> stream.next().stream())
                    .sorted(Comparator.comparingLong(EdgeEvent::time)))
        .map(json::write)
        .iterator();
  }
}
