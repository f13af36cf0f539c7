package dev.riftwatch.analysis.export;

import static org.apache.commons.text.StringEscapeUtils.escapeXml10;

import dev.riftwatch.analysis.GraphWithNames;
import dev.riftwatch.analysis.WindowGraphs;
import dev.riftwatch.event.EdgeEvent;
import dev.riftwatch.event.Membership;
import dev.riftwatch.event.Output;
import dev.riftwatch.event.Result;
import dev.riftwatch.event.UserException;
import dev.riftwatch.event.WindowSummary;
import dev.riftwatch.event.Windowing;
import dev.riftwatch.graph.Graph;
import dev.riftwatch.input.time.NamedPeriods;
import dev.riftwatch.report.PeriodNames;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/**
 * A replay as dynamic GEXF 1.3, for Gephi's timeline. Each window's edges, weights and communities
 * hold during its last slide, so that the windows follow one another without overlap.
 */
public final class GexfTimeline implements Consumer<Output> {
  private record TimelineNode(String graph, String name) {}

  private record TimelineEdge(TimelineNode source, TimelineNode target) {}

  /** A value that held from {@code start} until just before {@code end}. */
  private record Spell(long start, long end, Object value) {}

  private final WindowGraphs windows;
  private final Windowing windowing;
  private final PeriodNames periods;
  private final Map<TimelineNode, Long> communities = new HashMap<>();
  private final Map<TimelineNode, List<Spell>> nodes = new LinkedHashMap<>();
  private final Map<TimelineEdge, List<Spell>> edges = new LinkedHashMap<>();

  /** Takes the events of the replay, in time order. */
  public GexfTimeline(Iterator<EdgeEvent> events, Windowing windowing, PeriodNames periods) {
    this.windows = new WindowGraphs(events, windowing);
    this.windowing = windowing;
    this.periods = periods;
  }

  /** Takes every record, membership included. */
  @Override
  public void accept(Output record) {
    if (record instanceof Result result && result.finding() instanceof Membership move) {
      communities.compute(
          new TimelineNode(result.graph(), move.node()), (node, old) -> move.community());
    } else if (record instanceof Result result && result.finding() instanceof WindowSummary) {
      addWindow(result.graph(), result.windowEnd().toEpochMilli());
    }
  }

  private void addWindow(String graph, long end) {
    GraphWithNames window = windows.of(graph, end);
    IntFunction<TimelineNode> named = node -> new TimelineNode(graph, window.names().name(node));
    for (int present : window.graph().presentNodes()) {
      TimelineNode node = named.apply(present);
      note(nodes, node, end, communities.getOrDefault(node, -1L));
    }
    Graph ties = window.graph();
    ties.forEachEdge(
        (a, b, arc) -> {
          boolean ordered = window.names().compare(a, b) < 0;
          TimelineEdge edge =
              new TimelineEdge(named.apply(ordered ? a : b), named.apply(ordered ? b : a));
          note(edges, edge, end, ties.weight(arc));
        });
  }

  private <K> void note(Map<K, List<Spell>> histories, K key, long end, Object value) {
    List<Spell> spells = histories.computeIfAbsent(key, unused -> new ArrayList<>(1));
    append(spells, new Spell(end - windowing.slide(), end, value));
  }

  /** A spell that carries on from the last one extends it. */
  private static void append(List<Spell> spells, Spell next) {
    Spell last = spells.isEmpty() ? null : spells.get(spells.size() - 1);
    if (last != null && last.end == next.start && last.value.equals(next.value)) {
      spells.set(spells.size() - 1, new Spell(last.start, next.end, next.value));
    } else {
      spells.add(next);
    }
  }

  public void write(Path file) {
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(
          """
          <?xml version="1.0" encoding="UTF-8"?>
          <gexf xmlns="http://gexf.net/1.3" version="1.3">
          <meta><creator>riftwatch</creator><description>%s</description></meta>
          <graph mode="dynamic" defaultedgetype="undirected" timeformat="%s" timerepresentation="interval">
          <attributes class="node" mode="static"><attribute id="graph" title="graph" type="string"/></attributes>
          <attributes class="node" mode="dynamic"><attribute id="community" title="community" type="long"/></attributes>
          <attributes class="edge" mode="dynamic"><attribute id="weight" title="Weight" type="double"/></attributes>
          <nodes>
          """
              .formatted(escapeXml10(description()), periods.isEmpty() ? "dateTime" : "double"));
      Map<TimelineNode, Integer> ids = new HashMap<>();
      for (var entry : nodes.entrySet()) {
        TimelineNode node = entry.getKey();
        out.write("<node id=\"" + ids.size() + "\" label=\"" + escapeXml10(node.name) + "\">");
        out.write("<attvalues><attvalue for=\"graph\" value=\"" + escapeXml10(node.graph) + "\"/>");
        out.write(history("community", entry.getValue()) + "</node>\n");
        ids.put(node, ids.size());
      }
      out.write("</nodes>\n<edges>\n");
      long id = 0;
      for (var entry : edges.entrySet()) {
        TimelineEdge edge = entry.getKey();
        out.write(
            "<edge id=\"%s\" source=\"%s\" target=\"%s\">"
                .formatted(id++, ids.get(edge.source), ids.get(edge.target)));
        out.write("<attvalues>" + history("weight", entry.getValue()) + "</edge>\n");
      }
      out.write("</edges>\n</graph>\n</gexf>\n");
    } catch (IOException e) {
      throw new UserException("cannot write " + file + ": " + e, e);
    }
  }

  private String description() {
    return periods.isEmpty()
        ? windowing.toString()
        : "Periods, from 1: " + String.join(", ", periods.names());
  }

  /** An attribute's values, the end of their list, and when their owner exists. */
  private String history(String attribute, List<Spell> values) {
    StringBuilder xml = new StringBuilder();
    List<Spell> presence = new ArrayList<>();
    for (Spell spell : values) {
      xml.append(
          "<attvalue for=\"" + attribute + "\" value=\"" + spell.value + "\"" + bounds(spell));
      append(presence, new Spell(spell.start, spell.end, ""));
    }
    xml.append("</attvalues><spells>");
    presence.forEach(spell -> xml.append("<spell").append(bounds(spell)));
    return xml.append("</spells>").toString();
  }

  /** Gephi's intervals include their ends, and those of one attribute must not overlap. */
  private String bounds(Spell spell) {
    boolean dated = periods.isEmpty();
    Object start =
        dated ? Instant.ofEpochMilli(spell.start) : spell.start / NamedPeriods.LENGTH + 1;
    Object end =
        dated ? Instant.ofEpochMilli(spell.end - 1) : spell.end / NamedPeriods.LENGTH + ".999";
    return " start=\"" + start + "\" end=\"" + end + "\"/>";
  }
}
