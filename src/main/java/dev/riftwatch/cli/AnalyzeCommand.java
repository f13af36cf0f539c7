package dev.riftwatch.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.riftwatch.analysis.Analysis;
import dev.riftwatch.analysis.Analyzer;
import dev.riftwatch.analysis.DetectionSettings;
import dev.riftwatch.analysis.Extras;
import dev.riftwatch.analysis.Extras.SizeLimit;
import dev.riftwatch.analysis.GraphLoader;
import dev.riftwatch.analysis.Subject;
import dev.riftwatch.analysis.export.Exports;
import dev.riftwatch.analysis.export.JsonExport;
import dev.riftwatch.analysis.export.Summary;
import dev.riftwatch.event.UserException;
import dev.riftwatch.graph.Workers;
import dev.riftwatch.input.record.InputFormat;
import dev.riftwatch.report.Attributes;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "analyze",
    description = "Finds the communities, bridges and weak ties of one static graph.",
    footer = {
      "%nExample:",
      "  printf 'a b\\nb c\\nc a\\nc d\\nd e\\ne f\\nf d\\n' | riftwatch analyze - --report graph.html"
    })
final class AnalyzeCommand implements Callable<Integer> {
  /** Where the result goes. */
  interface Results {
    void write(Stdout.Printing work) throws IOException, InterruptedException;
  }

  @Spec private CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "Edges or events, which together make one graph; - is standard input.")
  private List<Path> files;

  @Mixin private DetectionOptions detection;

  @Option(
      names = "--bridges",
      paramLabel = "N",
      description = "How many bridges and brokers to list; 0 for none (default: 20).")
  private int bridges = 20;

  @Option(names = "--all-edges", description = "Give every edge's exact betweenness and overlap.")
  private boolean allEdges;

  @Option(names = "--weak-ties", description = "Trace weak ties, however large the graph.")
  private boolean weakTies;

  @Option(
      names = "--significance",
      description = "Compare modularity with random graphs', however large the graph.")
  private boolean significance;

  @Option(
      names = "--random-graphs",
      paramLabel = "N",
      description = "How many to compare with (default: 20). Implies --significance.")
  private @Nullable Integer randomGraphs;

  @Option(names = "--json", description = "Print one JSON object in place of the summary.")
  private boolean json;

  @Option(names = "--csv", paramLabel = "DIR", description = "Also write tables into this folder.")
  private @Nullable Path csv;

  @Option(names = "--graphml", paramLabel = "FILE", description = "Also write GraphML.")
  private @Nullable Path graphMl;

  @Option(names = "--report", paramLabel = "FILE", description = "Also write one HTML page.")
  private @Nullable Path report;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "How many to use (default: all cores). It changes no result.")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Mixin private AttributesOption attributes;
  @Mixin private SelectionOptions selection;
  @Mixin private FileOptions input;

  private final Results results;

  AnalyzeCommand() {
    this(Stdout::write);
  }

  AnalyzeCommand(Results results) {
    this.results = results;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (threads < 1 || threads > 1024) {
      throw new UserException("--threads must be from 1 to 1024");
    }
    PrintWriter notes = spec.commandLine().getErr();
    InputFormat format = input.format();
    DetectionSettings settings = detection.settings(format);
    Extras extras = extras();
    Exports exports = new Exports(csv, graphMl, report);
    exports.prepare(inputs());
    Attributes table = attributes.read();
    try (Workers workers = new Workers(threads)) {
      Subject subject =
          GraphLoader.load(files, format, selection.selection(format), workers, notes);
      Analysis analysis = new Analyzer(subject, settings, workers, notes).run(extras);
      // Files first: a closed pipe ends the command.
      exports.write(analysis, table);
      results.write(out -> print(analysis, table, out));
    }
    return 0;
  }

  private Extras extras() {
    if (bridges < 0) {
      throw new UserException("--bridges cannot be negative");
    }
    if (randomGraphs != null && (randomGraphs < 2 || randomGraphs > 100_000)) {
      throw new UserException("--random-graphs must be from 2 to 100000");
    }
    SizeLimit unasked = report == null ? SizeLimit.IF_INSTANT : SizeLimit.IF_QUICK;
    return new Extras(
        bridges,
        allEdges,
        weakTies || report != null || csv != null ? SizeLimit.ALWAYS : unasked,
        significance || randomGraphs != null ? SizeLimit.ALWAYS : unasked,
        randomGraphs == null ? Extras.USUAL_RANDOM_GRAPHS : randomGraphs);
  }

  private List<Path> inputs() {
    return Stream.of(files.stream(), detection.inputs(), selection.inputs(), attributes.inputs())
        .flatMap(paths -> paths)
        .toList();
  }

  private void print(Analysis analysis, Attributes table, OutputStream out) throws IOException {
    if (json) {
      JsonExport.write(analysis, out);
    } else {
      out.write(Summary.of(analysis, table).getBytes(UTF_8));
    }
  }
}
