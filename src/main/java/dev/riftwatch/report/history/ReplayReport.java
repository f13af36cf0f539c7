package dev.riftwatch.report.history;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import dev.riftwatch.event.Origin;
import dev.riftwatch.event.Output;
import dev.riftwatch.event.Parameter;
import dev.riftwatch.event.Rejected;
import dev.riftwatch.event.UserException;
import dev.riftwatch.event.WindowSummary;
import dev.riftwatch.event.Windowing;
import dev.riftwatch.report.Attributes;
import dev.riftwatch.report.OutputFiles;
import dev.riftwatch.report.Packed;
import dev.riftwatch.report.PeriodNames;
import dev.riftwatch.report.StandalonePage;
import dev.riftwatch.report.history.History.Bounds;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** Collects a replay's records, and writes the dashboard's views of them as one HTML file. */
public final class ReplayReport implements Consumer<Output> {
  private static final StandalonePage PAGE =
      new StandalonePage("monitor/report.js", "monitor/style.css");
  private static final int MAX_WINDOWS = 20_000;
  private static final int MAX_POINTS = 2_000_000;

  /** The room for maps and tables. Past it they are kept for some windows only. */
  private static final long MAX_WINDOW_BYTES = 16L << 20;

  /** The members of so many windows are held at a time. */
  private static final int BATCH = 20;

  private final History history;
  private final Attributes attributes;
  private final Path file;

  /** Each part is packed by itself, so that the page unpacks only what it shows. */
  record Contents(
      String title,
      Packed names,
      List<String> periods,
      List<GraphData> graphs,
      List<Rejects> rejects) {}

  /** The page opens on the window of the glance. */
  record GraphData(Glance glance, Packed timeline, Packed members, List<WindowData> windows) {}

  record WindowData(long end, Packed records, Packed makeup) {}

  /**
   * A report that will not be written over any of these inputs.
   *
   * @throws UserException if it is already plain that the file cannot or must not be written
   */
  public ReplayReport(Path file, List<Path> inputs, Attributes attributes) throws IOException {
    this.history = new History(Bounds.ofWindows(MAX_WINDOWS), attributes);
    this.attributes = attributes;
    this.file = file;
    OutputFiles.requireWritable(Parameter.REPORT.toString(), file, inputs);
  }

  /** Takes every record, membership included. */
  @Override
  public void accept(Output record) {
    history.add(record instanceof Rejected rejected ? withoutFolders(rejected) : record);
  }

  /** A report is sent on, and where its author keeps files is not part of it. */
  private static Rejected withoutFolders(Rejected rejected) {
    if (!(rejected.origin() instanceof Origin.Line line)) {
      return rejected;
    }
    var origin = new Origin.Line(FilenameUtils.getName(line.file()), line.line());
    return new Rejected(rejected.reason(), rejected.detail(), origin, rejected.payload());
  }

  /** Writes the report, under a title that says what was replayed and how. */
  public void write(List<Path> replayed, Windowing windowing, PeriodNames periods) {
    String files = replayed.stream().map(input -> "" + input.getFileName()).collect(joining(" "));
    String title = "replay " + files + " " + (periods.isEmpty() ? windowing : "in periods");
    List<String> graphNames = history.graphs().stream().map(History.GraphInfo::name).toList();
    List<Frame> frames =
        graphNames.stream().flatMap(name -> history.frames(name).stream()).toList();
    int stride = stride(frames.stream());
    int eventStride = stride(frames.stream().filter(frame -> !frame.events().isEmpty()));
    List<GraphData> graphs =
        graphNames.stream().map(name -> graph(name, stride, eventStride)).toList();
    // A report is sent on, so it names only those of the table who are in the input.
    var names =
        attributes.names(
            graphNames.stream().flatMap(name -> members(name).stream()).map(Member::node));
    PAGE.write(
        file, new Contents(title, Packed.of(names), periods.names(), graphs, history.rejects()));
  }

  /** One in so many of these windows fit. */
  private static int stride(Stream<Frame> frames) {
    return (int) (frames.mapToLong(frame -> frame.records().size()).sum() / MAX_WINDOW_BYTES) + 1;
  }

  /**
   * The windows of alerts, splits and merges hold their pictures, so they have room of their own.
   */
  private GraphData graph(String name, int stride, int eventStride) {
    List<Frame> frames = history.frames(name);
    Frame typical = typical(frames);
    List<Frame> kept = new ArrayList<>();
    int eventful = 0;
    for (int i = 0; i < frames.size(); i++) {
      Frame frame = frames.get(i);
      if ((!frame.events().isEmpty() && eventful++ % eventStride == 0)
          || i % stride == 0
          || i == frames.size() - 1
          || frame.end().equals(typical.end())) {
        kept.add(frame);
      }
    }
    return new GraphData(
        history.glance(name, typical),
        Packed.of(history.timeline(name, null, MAX_POINTS)),
        Packed.of(members(name)),
        windows(name, kept));
  }

  private List<Member> members(String graph) {
    return history.search(graph, "", Integer.MAX_VALUE).items();
  }

  private List<WindowData> windows(String graph, List<Frame> frames) {
    List<WindowData> windows = new ArrayList<>();
    for (int first = 0; first < frames.size(); first += BATCH) {
      List<Frame> batch = frames.subList(first, Math.min(frames.size(), first + BATCH));
      var makeups = history.makeup(graph, batch).iterator();
      for (Frame frame : batch) {
        windows.add(
            new WindowData(frame.end().toEpochMilli(), frame.records(), Packed.of(makeups.next())));
      }
    }
    return windows;
  }

  /** The window of median size, among those that have most to show. */
  private static Frame typical(List<Frame> frames) {
    List<Frame> candidates = frames;
    for (Predicate<WindowSummary> wanted :
        List.<Predicate<WindowSummary>>of(
            w -> w.edges() > 0, w -> w.communities() > 0, w -> !w.warmingUp())) {
      List<Frame> better =
          candidates.stream().filter(frame -> wanted.test(frame.figures())).toList();
      candidates = better.isEmpty() ? candidates : better;
    }
    return candidates.stream()
        .sorted(comparingInt(frame -> frame.figures().nodes()))
        .toList()
        .get(candidates.size() / 2);
  }
}
