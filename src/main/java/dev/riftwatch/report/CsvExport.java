package dev.riftwatch.report;

import dev.riftwatch.event.Bridges;
import dev.riftwatch.event.CommunityChange;
import dev.riftwatch.event.CommunityChange.Community;
import dev.riftwatch.event.CommunityRow;
import dev.riftwatch.event.Membership;
import dev.riftwatch.event.Output;
import dev.riftwatch.event.Parameter;
import dev.riftwatch.event.Result;
import dev.riftwatch.event.UserException;
import dev.riftwatch.event.WindowRow;
import dev.riftwatch.event.WindowSummary;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;

/** Writes records as tables in a folder. Every row starts with its graph and window. */
public final class CsvExport implements Consumer<Output>, AutoCloseable {
  /** Programs read this table by position, so it keeps to the columns that it was released with. */
  private static final List<RecordComponent> WINDOW_FIELDS =
      fieldsOf(WindowRow.class, "unannounced", "advice");

  private static final List<RecordComponent> COMMUNITY_FIELDS = fieldsOf(CommunityRow.class);

  private enum Table {
    WINDOWS(names(WINDOW_FIELDS)),
    COMMUNITIES(names(COMMUNITY_FIELDS)),
    CHANGES("id,change,side,community,size,topMembers"),
    BRIDGES("source,target,sourceCommunity,targetCommunity,weight,betweenness,overlap,exact"),
    MEMBERSHIP("node,community");

    private final String columns;

    Table(String columns) {
      this.columns = "graph,windowEnd," + columns;
    }

    Path in(Path folder) {
      return folder.resolve(name().toLowerCase(Locale.ROOT) + ".csv");
    }
  }

  private final Map<Table, SafeCsv> tables = new EnumMap<>(Table.class);
  private final PeriodNames periods;

  /** Creates the folder, and replaces the tables in it unless one of them is among the inputs. */
  public CsvExport(Path folder, List<Path> inputs, PeriodNames periods) {
    this.periods = periods;
    try {
      Files.createDirectories(folder);
      for (Table table : Table.values()) {
        OutputFiles.requireNotAnInput(table.in(folder), inputs);
      }
    } catch (IOException e) {
      throw new UserException(
          Parameter.OUT.at(folder) + " is not a folder that can be written to", e);
    }
    for (Table table : Table.values()) {
      String columns = table.columns + (periods.isEmpty() ? "" : ",period");
      tables.put(table, new SafeCsv(table.in(folder), columns.split(",", -1)));
    }
  }

  @Override
  public void accept(Output record) {
    if (!(record instanceof Result result)) {
      return;
    }
    if (result.finding() instanceof WindowSummary window) {
      row(Table.WINDOWS, result, values(WINDOW_FIELDS, WindowRow.of(window)));
    } else if (result.finding() instanceof CommunityRow community) {
      row(Table.COMMUNITIES, result, values(COMMUNITY_FIELDS, community));
    } else if (result.finding() instanceof CommunityChange change) {
      write(result, change, "from", change.from());
      write(result, change, "to", change.to());
    } else if (result.finding() instanceof Bridges bridges) {
      write(result, bridges);
    } else if (result.finding() instanceof Membership move) {
      row(Table.MEMBERSHIP, result, move.node(), move.community());
    }
  }

  @Override
  public void close() {
    tables.values().forEach(SafeCsv::close);
  }

  private void write(Result result, CommunityChange change, String side, List<Community> parts) {
    String kind = change.change().name().toLowerCase(Locale.ROOT);
    for (Community part : parts) {
      String members = String.join(" | ", part.topMembers());
      row(Table.CHANGES, result, result.id(), kind, side, part.id(), part.size(), members);
    }
  }

  private void write(Result result, Bridges bridges) {
    for (Bridges.Bridge edge : bridges.edges()) {
      row(
          Table.BRIDGES,
          result,
          edge.source(),
          edge.target(),
          edge.sourceCommunity(),
          edge.targetCommunity(),
          edge.weight(),
          edge.betweenness(),
          edge.overlap(),
          bridges.exact());
    }
  }

  private void row(Table table, Result result, @Nullable Object... cells) {
    List<@Nullable Object> row = new ArrayList<>(List.of(result.graph(), result.windowEnd()));
    row.addAll(Arrays.asList(cells));
    if (!periods.isEmpty()) {
      row.add(periods.endingAt(result.windowEnd()));
    }
    Objects.requireNonNull(tables.get(table)).row(row.toArray());
  }

  private static List<RecordComponent> fieldsOf(Class<? extends Record> row, String... leftOut) {
    return Stream.of(row.getRecordComponents())
        .filter(field -> !List.of(leftOut).contains(field.getName()))
        .toList();
  }

  private static String names(List<RecordComponent> fields) {
    return fields.stream().map(RecordComponent::getName).collect(Collectors.joining(","));
  }

  private static @Nullable Object[] values(List<RecordComponent> fields, Record row) {
    return fields.stream()
        .map(field -> Failable.get(() -> field.getAccessor().invoke(row)))
        .toArray();
  }
}
