package dev.riftwatch.analysis;

import static java.util.stream.Collectors.joining;

import dev.riftwatch.coaction.CoAction;
import dev.riftwatch.event.EdgeEvent;
import dev.riftwatch.event.Op;
import dev.riftwatch.event.Parameter;
import dev.riftwatch.event.Stopwatch;
import dev.riftwatch.event.UserException;
import dev.riftwatch.graph.Workers;
import dev.riftwatch.input.EventFiles;
import dev.riftwatch.input.file.InputSummary;
import dev.riftwatch.input.record.InputFormat;
import dev.riftwatch.report.Sentences;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads the selected part of some files into one graph, by the monitor's rules. */
public final class GraphLoader {
  private static final int GRAPHS_NAMED = 10;

  private final Selection selection;
  private final TreeSet<String> graphsSeen = new TreeSet<>();
  private String lastGraph = "";
  private final @Nullable CoAction coAction;
  private final EventLog log = new EventLog();
  private final BatchRelay<EdgeEvent> toLog;

  private GraphLoader(Selection selection, @Nullable Duration within, Workers workers) {
    coAction = within == null ? null : new CoAction(within);
    this.selection = selection;
    toLog = new BatchRelay<>(log::addAll, workers);
  }

  /**
   * Reads the files, and tells {@code notes} what they held.
   *
   * @throws UserException if they cannot be read, or it is not clear which of their graphs is meant
   */
  public static Subject load(
      List<Path> files,
      InputFormat format,
      Selection selection,
      Workers workers,
      PrintWriter notes) {
    Stopwatch stopwatch = new Stopwatch();
    GraphLoader loader = new GraphLoader(selection, format.coAction(), workers);
    InputSummary input =
        selection.window() == null && format.coAction() == null
            ? EventFiles.readGraph(files, format, loader::take, rejected -> {})
            : EventFiles.readTimed(files, format, loader::take, rejected -> {});
    GraphWithNames graph = loader.build();
    notes.println(input.describe());
    loader.noteMissingMembers(graph.graph().nodeCount(), notes);
    return new Subject(
        loader.title(files), input, graph.graph(), graph.names(), stopwatch.lap("reading"));
  }

  private void take(EdgeEvent event) {
    if (!event.graph().equals(lastGraph)) {
      lastGraph = event.graph();
      if (graphsSeen.size() <= GRAPHS_NAMED || lastGraph.equals(selection.graph())) {
        graphsSeen.add(lastGraph);
      }
    }
    if (selection.graph() != null && !selection.graph().equals(event.graph())) {
      return;
    }
    if (coAction != null) {
      coAction.add(event.op(), event.source(), event.target(), event.time());
    }
    if (coAction == null || event.op() == Op.REMOVE_NODE) {
      select(event);
    }
  }

  private void select(EdgeEvent event) {
    // An op before the window can erase nothing in it, and one after it has not happened yet.
    if ((selection.window() == null || selection.window().holds(event.time()))
        && isMember(event.source())
        && (event.op() == Op.REMOVE_NODE || isMember(event.target()))) {
      toLog.accept(event);
    }
  }

  private boolean isMember(String node) {
    return selection.members() == null || selection.members().contains(node);
  }

  private GraphWithNames build() {
    String wanted = selection.graph();
    if (wanted == null && graphsSeen.size() > 1) {
      throw new UserException(
          "the input holds several graphs; pick one with %s: %s"
              .formatted(Parameter.GRAPH, graphs()));
    }
    if (wanted != null && !graphsSeen.contains(wanted)) {
      throw new UserException("the input has no graph '" + wanted + "', only: " + graphs());
    }
    if (coAction != null) {
      coAction.project(
          Long.MAX_VALUE, (later, earlier, time) -> select(EdgeEvent.add(later, earlier, time)));
    }
    toLog.finish();
    return log.toGraph();
  }

  private String graphs() {
    String named = graphsSeen.stream().limit(GRAPHS_NAMED).collect(joining(", "));
    return Sentences.printable(named) + (graphsSeen.size() > GRAPHS_NAMED ? ", ..." : "");
  }

  private void noteMissingMembers(int nodes, PrintWriter notes) {
    Set<String> members = selection.members();
    if (members != null && nodes < members.size()) {
      notes.printf(
          "Members:  %d of the %d listed have no edge to another, and are left out%n",
          members.size() - nodes, members.size());
    }
  }

  private String title(List<Path> files) {
    return files.stream().map(GraphLoader::nameOf).collect(joining(", "))
        + part(", graph ", selection.graph())
        + part(", ", selection.window())
        + (selection.members() == null ? "" : ", chosen members");
  }

  private static String nameOf(Path file) {
    return file.toString().equals("-") ? "standard input" : String.valueOf(file.getFileName());
  }

  private static String part(String prefix, @Nullable Object value) {
    return value == null ? "" : prefix + value;
  }
}
