package dev.riftwatch.community.girvannewman;

import dev.riftwatch.centrality.Betweenness;
import dev.riftwatch.community.Partition;
import dev.riftwatch.graph.Graph;
import dev.riftwatch.graph.Subgraphs;
import dev.riftwatch.graph.Workers;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Comparator;
import java.util.PriorityQueue;

/**
 * Each component's edge of highest betweenness, in the order of their removal. A removal changes
 * scores only in its own component, so the other components' edges can wait here.
 */
public final class RemovalQueue {
  private static final Comparator<RankedEdge> FIRST_TO_GO =
      Comparator.comparingDouble(RankedEdge::betweenness)
          .reversed()
          .thenComparingDouble(RankedEdge::weight)
          .thenComparingInt(edge -> edge.nodes().getInt(edge.source()))
          .thenComparingInt(edge -> edge.nodes().getInt(edge.target()));

  /** An edge of one component, whose node {@code i} is the whole graph's {@code nodes[i]}. */
  public record RankedEdge(
      Graph component, IntList nodes, int source, int target, double betweenness) {
    double weight() {
      return component.weight(component.arc(source, target));
    }

    /** The whole graph's numbers for some of the component's nodes. */
    public IntList inWholeGraph(IntList members) {
      return select(nodes, members);
    }
  }

  private final PriorityQueue<RankedEdge> edges = new PriorityQueue<>(FIRST_TO_GO);
  private final Workers workers;

  public RemovalQueue(Workers workers) {
    this.workers = workers;
  }

  public boolean isEmpty() {
    return edges.isEmpty();
  }

  public RankedEdge remove() {
    return edges.remove();
  }

  /**
   * Queues the components of a graph whose node {@code i} is the whole graph's {@code nodes[i]}.
   */
  public void addComponents(Graph graph, IntList nodes, Partition parts) {
    Subgraphs subgraphs = new Subgraphs();
    for (int part = 0; part < parts.communityCount(); part++) {
      IntList members = parts.members(part);
      if (members.size() > 1) {
        edges.add(firstToGo(subgraphs.induced(graph, members), select(nodes, members)));
      }
    }
  }

  private RankedEdge firstToGo(Graph component, IntList nodes) {
    Betweenness scores = Betweenness.exact(component, workers);
    RankedEdge first =
        new RankedEdge(component, nodes, 0, component.target(component.firstArc(0)), 0);
    for (int node = 0; node < component.nodeCount(); node++) {
      for (int arc = component.firstArc(node); arc < component.endArc(node); arc++) {
        int target = component.target(arc);
        double score = node < target ? scores.ofEdge(node, target) : -1;
        if (score >= first.betweenness()) {
          RankedEdge edge = new RankedEdge(component, nodes, node, target, score);
          first = FIRST_TO_GO.compare(edge, first) < 0 ? edge : first;
        }
      }
    }
    return first;
  }

  private static IntList select(IntList nodes, IntList places) {
    return IntArrayList.toList(places.intStream().map(nodes::getInt));
  }
}
