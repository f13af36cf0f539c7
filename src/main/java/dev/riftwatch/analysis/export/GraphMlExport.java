package dev.riftwatch.analysis.export;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.riftwatch.analysis.Analysis;
import dev.riftwatch.analysis.Communities;
import dev.riftwatch.centrality.Betweenness;
import dev.riftwatch.event.UserException;
import dev.riftwatch.graph.NodeNames;
import dev.riftwatch.report.Sentences;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;

/** The graph with its communities and scores as GraphML, for Gephi, NetworkX and their like. */
final class GraphMlExport {
  /** An attribute. Gephi knows labels and weights by these ids. */
  private record AttributeKey(String id, String of, String name, String type) {}

  private static final AttributeKey LABEL = new AttributeKey("label", "node", "label", "string");
  private static final AttributeKey COMMUNITY =
      new AttributeKey("community", "node", "community", "int");
  private static final AttributeKey COMMUNITIES =
      new AttributeKey("communities", "node", "communities", "string");
  private static final AttributeKey BROKERAGE =
      new AttributeKey("nodeBetweenness", "node", "betweenness", "double");
  private static final AttributeKey WEIGHT = new AttributeKey("weight", "edge", "weight", "double");
  private static final AttributeKey TRAFFIC =
      new AttributeKey("edgeBetweenness", "edge", "betweenness", "double");
  private static final AttributeKey OVERLAP =
      new AttributeKey("overlap", "edge", "overlap", "double");

  private final Analysis analysis;
  private final XMLStreamWriter xml;
  private final String[] ids;

  private GraphMlExport(Analysis analysis, XMLStreamWriter xml) {
    this.analysis = analysis;
    this.xml = xml;
    this.ids = ids(analysis.subject().names(), analysis.subject().graph().nodeCount());
  }

  static void write(Analysis analysis, Path file) {
    try (Writer out = Files.newBufferedWriter(file)) {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
      new GraphMlExport(analysis, xml).document();
      xml.close();
    } catch (IOException | XMLStreamException e) {
      throw new UserException("cannot write " + file + ": " + e, e);
    }
  }

  private void document() throws XMLStreamException {
    xml.writeStartDocument("UTF-8", "1.0");
    start("graphml");
    xml.writeDefaultNamespace("http://graphml.graphdrawing.org/xmlns");
    for (AttributeKey key :
        List.of(LABEL, COMMUNITY, COMMUNITIES, BROKERAGE, WEIGHT, TRAFFIC, OVERLAP)) {
      start("key", "id", key.id, "for", key.of, "attr.name", key.name, "attr.type", key.type);
      xml.writeEndElement();
    }
    start("graph", "edgedefault", "undirected");
    nodes();
    EdgeScore.writeAll(analysis, this::edge);
    xml.writeCharacters("\n");
    xml.writeEndDocument();
  }

  private void nodes() throws XMLStreamException {
    Communities communities = analysis.communities();
    List<IntList> several = communities.strengths() == null ? null : communities.byNode();
    Betweenness scores = analysis.betweenness();
    for (int node = 0; node < ids.length; node++) {
      start("node", "id", ids[node]);
      data(LABEL, ids[node]);
      data(COMMUNITY, communities.homeOf(node));
      data(COMMUNITIES, several == null ? null : spaced(several.get(node)));
      data(BROKERAGE, scores == null ? null : scores.ofNode(node));
      xml.writeEndElement();
    }
  }

  private void edge(EdgeScore edge) throws XMLStreamException {
    start("edge", "source", ids[edge.source()], "target", ids[edge.target()]);
    data(WEIGHT, edge.weight());
    data(TRAFFIC, edge.betweenness());
    data(OVERLAP, edge.overlap());
    xml.writeEndElement();
  }

  /** Opens an element on a new line. Attributes are names and values in turn. */
  private void start(String element, String... attributes) throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeStartElement(element);
    for (int i = 0; i < attributes.length; i += 2) {
      xml.writeAttribute(attributes[i], attributes[i + 1]);
    }
  }

  private void data(AttributeKey key, @Nullable Object value) throws XMLStreamException {
    if (value != null) {
      xml.writeStartElement("data");
      xml.writeAttribute("key", key.id);
      xml.writeCharacters(
          value instanceof Double number ? NumberOutput.toString(number, true) : value.toString());
      xml.writeEndElement();
    }
  }

  private static String spaced(IntList numbers) {
    return numbers.intStream().mapToObj(Integer::toString).collect(joining(" "));
  }

  /** The names, with escapes for what XML cannot hold, and still all different. */
  private static String[] ids(NodeNames names, int count) {
    String[] ids = new String[count];
    Set<String> altered = new HashSet<>();
    for (int node = 0; node < count; node++) {
      String name = names.name(node);
      String id =
          Sentences.printable(name).replace("\ufffe", "\\ufffe").replace("\uffff", "\\uffff");
      while (!id.equals(name) && (names.find(id) >= 0 || !altered.add(id))) {
        id += "'";
      }
      ids[node] = id;
    }
    return ids;
  }
}
