package dev.riftwatch.bench;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.riftwatch.event.Alert;
import dev.riftwatch.event.Result;
import dev.riftwatch.monitor.MonitorSettings;
import dev.riftwatch.monitor.Playback;
import dev.riftwatch.synthetic.Scenario;
import dev.riftwatch.synthetic.Score;
import dev.riftwatch.synthetic.Scorer;
import dev.riftwatch.synthetic.SocialStream;
import dev.riftwatch.synthetic.Truth;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "accuracy",
    description = "Scores the monitor against the changes planted in generated streams.")
final class AccuracyBenchmark implements Callable<Integer> {
  private static final String NONE = "none";

  /** One stream with one seed. */
  private record Trial(Score score, Truth truth) {}

  @Option(
      names = "--seeds",
      split = ",",
      paramLabel = "SEED",
      defaultValue = "101,102,103",
      description = "Default: ${DEFAULT-VALUE}.")
  private List<Long> seeds;

  @Option(names = "--only", paramLabel = "TEXT", description = "The rows whose name holds this.")
  private String only = "";

  @Override
  public Integer call() {
    List<AccuracyStream> changing = chosen(AccuracyStream.CHANGING);
    List<AccuracyStream> unchanged = chosen(AccuracyStream.UNCHANGED);
    if (changing.isEmpty() && unchanged.isEmpty()) {
      System.err.println("No row's name holds '" + only + "'.");
      return 2;
    }
    printTable(
        List.of("stream", "seeds", "planted", "F1", "delay", "NMI", "splits warned of"),
        changing,
        AccuracyBenchmark::detection);
    printTable(
        List.of("stream with no planted change", "seeds", "false changes", "alerts"),
        unchanged,
        AccuracyBenchmark::falseAlarms);
    return 0;
  }

  private List<AccuracyStream> chosen(List<AccuracyStream> streams) {
    return streams.stream().filter(stream -> stream.name().contains(only)).toList();
  }

  private void printTable(
      List<String> header, List<AccuracyStream> streams, Function<List<Trial>, String> cells) {
    if (streams.isEmpty()) {
      return;
    }
    System.out.printf("| %s |%n|%s%n", String.join(" | ", header), "---|".repeat(header.size()));
    for (AccuracyStream stream : streams) {
      List<Long> used = stream.firstSeedOnly() ? seeds.subList(0, 1) : seeds;
      List<Trial> trials = used.stream().map(seed -> play(stream, seed)).toList();
      System.out.printf("| %s | %d | %s |%n", stream.name(), trials.size(), cells.apply(trials));
    }
    System.out.println();
  }

  private static Trial play(AccuracyStream stream, long seed) {
    Scenario scenario = stream.scenario().get().seed(seed).windowing(stream.windowing());
    // Bridges are slow, and no score depends on them.
    MonitorSettings settings =
        MonitorSettings.builder(stream.windowing()).membership(true).bridges(0).build();
    List<Result> records = Playback.of(scenario, settings);
    SocialStream again = new SocialStream(scenario);
    again.forEachRemaining(slide -> {});
    Truth truth = again.truth();
    return new Trial(Scorer.score(records, truth), truth);
  }

  private static String detection(List<Trial> trials) {
    return String.join(
        " | ",
        range(trials, "%.0f", trial -> trial.truth.changes().size()),
        range(trials, "%.2f", trial -> trial.score.f1()),
        range(trials, "%.1f", trial -> trial.score.medianDelay()),
        range(trials, "%.3f", trial -> trial.score.nmi()),
        range(trials, "%.0f", trial -> trial.score.warnedSplits())
            + " of "
            + range(trials, "%.0f", AccuracyBenchmark::plantedSplits));
  }

  private static double plantedSplits(Trial trial) {
    return (double)
        trial.truth.changes().stream().filter(c -> c.change() == Scenario.Change.SPLIT).count();
  }

  /** Seed by seed, since a range would hide how many of them went wrong. */
  private static String falseAlarms(List<Trial> trials) {
    return trials.stream()
            .map(trial -> Integer.toString(trial.score.wrong()))
            .collect(joining(", "))
        + " | "
        + trials.stream().map(AccuracyBenchmark::alerts).collect(joining("; "));
  }

  private static String alerts(Trial trial) {
    Map<String, Long> counts =
        trial.score.alerts().stream()
            .collect(groupingBy(alert -> describe(alert, trial.truth), TreeMap::new, counting()));
    return counts.isEmpty()
        ? "0"
        : counts.entrySet().stream()
            .map(count -> count.getValue() + " " + count.getKey())
            .collect(joining(", "));
  }

  private static String describe(Result record, Truth truth) {
    Alert.Rule rule = ((Alert) record.finding()).rule();
    String name = "`" + rule.name().toLowerCase(Locale.ROOT) + "`";
    long end = record.windowEnd().toEpochMilli();
    return rule == Alert.Rule.DRIFT && truth.driftBegins() != null && end > truth.driftBegins()
        ? name + " " + (end - truth.driftBegins()) / truth.slideMs() + " slides later"
        : name;
  }

  /** From the least to the greatest over the seeds that have a figure. */
  private static String range(List<Trial> trials, String format, ToDoubleFunction<Trial> figure) {
    DoubleSummaryStatistics all =
        trials.stream().mapToDouble(figure).filter(Double::isFinite).summaryStatistics();
    if (all.getCount() == 0) {
      return NONE;
    }
    String least = String.format(Locale.ROOT, format, all.getMin());
    String greatest = String.format(Locale.ROOT, format, all.getMax());
    return least.equals(greatest) ? least : least + "–" + greatest;
  }
}
