package dev.riftwatch.analysis.export;

import dev.riftwatch.analysis.Analysis;
import dev.riftwatch.analysis.Communities;
import dev.riftwatch.centrality.Betweenness;
import dev.riftwatch.community.Hierarchy;
import dev.riftwatch.community.Partition;
import dev.riftwatch.community.WeakTies;
import dev.riftwatch.graph.Graph;
import dev.riftwatch.graph.NodeNames;
import dev.riftwatch.report.SafeCsv;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** An analysis as a folder of tables. All are always written, so that none is left from before. */
final class CsvTables {
  private record CsvTable(String file, String header, BiConsumer<CsvTables, SafeCsv> rows) {}

  private static final List<CsvTable> TABLES =
      List.of(
          new CsvTable(
              "nodes.csv", "node,community,strength,degree,weight,betweenness", CsvTables::nodes),
          new CsvTable(
              "edges.csv",
              "source,target,weight,sourceCommunity,targetCommunity,betweenness,overlap",
              CsvTables::edges),
          new CsvTable(
              "communities.csv", "community,size,insideShare,topMembers", CsvTables::communities),
          new CsvTable("levels.csv", "level,communities,modularity", CsvTables::levels),
          new CsvTable(
              "weak-ties.csv", "removed,weakestFirst,strongestFirst", CsvTables::weakTies));

  private final Analysis analysis;
  private final Communities communities;
  private final NodeNames names;

  private CsvTables(Analysis analysis) {
    this.analysis = analysis;
    this.communities = analysis.communities();
    this.names = analysis.subject().names();
  }

  /** The files that {@link #write} replaces. */
  static List<Path> files(Path folder) {
    return TABLES.stream().map(table -> folder.resolve(table.file)).toList();
  }

  static void write(Analysis analysis, Path folder) {
    for (CsvTable table : TABLES) {
      try (SafeCsv csv = new SafeCsv(folder.resolve(table.file), table.header.split(",", -1))) {
        table.rows.accept(new CsvTables(analysis), csv);
      }
    }
  }

  /** A row for each membership, and one for each node that has none. */
  private void nodes(SafeCsv csv) {
    List<DoubleList> strengths = communities.strengths();
    for (int community = 0; community < communities.count(); community++) {
      IntList members = communities.members().get(community);
      for (int i = 0; i < members.size(); i++) {
        Double strength = strengths == null ? null : strengths.get(community).getDouble(i);
        node(csv, members.getInt(i), community, strength);
      }
    }
    communities.unassigned().forEach(node -> node(csv, node, null, null));
  }

  private void node(SafeCsv csv, int node, @Nullable Integer community, @Nullable Double strength) {
    Graph graph = analysis.subject().graph();
    Betweenness scores = analysis.betweenness();
    csv.row(
        names.name(node),
        community,
        strength,
        graph.degree(node),
        graph.strength(node),
        scores == null ? null : scores.ofNode(node));
  }

  private void edges(SafeCsv csv) {
    EdgeScore.writeAll(
        analysis,
        edge ->
            csv.row(
                names.name(edge.source()),
                names.name(edge.target()),
                edge.weight(),
                homeOf(edge.source()),
                homeOf(edge.target()),
                edge.betweenness(),
                edge.overlap()));
  }

  private @Nullable Integer homeOf(int node) {
    return communities.homeOf(node) == Partition.NONE ? null : communities.homeOf(node);
  }

  private void communities(SafeCsv csv) {
    for (Profile each : Profile.of(analysis, Integer.MAX_VALUE)) {
      csv.row(
          each.community(), each.size(), each.insideShare(), String.join(", ", each.topMembers()));
    }
  }

  private void levels(SafeCsv csv) {
    Hierarchy levels = communities.levels();
    for (int level = 0; levels != null && level < levels.levelCount(); level++) {
      csv.row(level, levels.communityCount(level), levels.modularity(level));
    }
  }

  private void weakTies(SafeCsv csv) {
    WeakTies ties = analysis.weakTies();
    if (ties != null) {
      ties.curve().forEach(at -> csv.row(at.removed(), at.weakestFirst(), at.strongestFirst()));
    }
  }
}
