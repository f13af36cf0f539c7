package dev.riftwatch.community;

import dev.riftwatch.community.Dendrogram.Removal;
import dev.riftwatch.community.Dendrogram.Split;
import dev.riftwatch.community.girvannewman.IncrementalModularity;
import dev.riftwatch.community.girvannewman.RemovalQueue;
import dev.riftwatch.graph.Graph;
import dev.riftwatch.graph.Subgraphs;
import dev.riftwatch.graph.Workers;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Takes a graph apart by removing its edge of highest betweenness, again and again until none is
 * left. Of edges that tie, the lightest goes first, and then the one with the lowest nodes. Beyond
 * that, weights count only in modularity. Time grows as nodes times edges squared: see {@link
 * #estimate}.
 *
 * <p>See Girvan and Newman, "Community structure in social and biological networks" (2002).
 */
public final class GirvanNewman {
  /** Hears of each removal, on the calling thread. It may throw to stop the work. */
  @FunctionalInterface
  public interface Progress {
    void removed(int edges, int ofEdges);
  }

  private static final double NANOS_PER_STEP = 0.5;

  private final double resolution;
  private final Workers workers;

  /** The resolution affects each level's modularity, and so which is best, but not the levels. */
  public GirvanNewman(double resolution, Workers workers) {
    this.resolution = resolution;
    this.workers = workers;
  }

  /**
   * Roughly how long {@link #find} takes on one core; a graph with clear communities is quicker. It
   * is a formula of the graph's size, so it is the same on every machine.
   */
  public static Duration estimate(Graph graph) {
    Partition components = components(graph);
    double steps = 0;
    for (int component = 0; component < components.communityCount(); component++) {
      double edges = components.members(component).intStream().map(graph::degree).sum() / 2.0;
      steps += components.size(component) * edges * edges;
    }
    return Duration.ofMillis((long) Math.ceil(steps * NANOS_PER_STEP / 1e6));
  }

  public Dendrogram find(Graph graph) {
    return find(graph, (edges, ofEdges) -> {});
  }

  public Dendrogram find(Graph graph, Progress progress) {
    Partition components = components(graph);
    IncrementalModularity modularity = new IncrementalModularity(graph, components, resolution);
    ScoredPartition top = new ScoredPartition(components, modularity.value());
    List<Split> splits = new ArrayList<>();
    List<Removal> removals = new ArrayList<>();
    RemovalQueue queue = new RemovalQueue(workers);
    queue.addComponents(
        graph, IntArrayList.toList(IntStream.range(0, graph.nodeCount())), components);
    for (int removed = 1; !queue.isEmpty(); removed++) {
      RemovalQueue.RankedEdge edge = queue.remove();
      Graph rest = Subgraphs.without(edge.component(), edge.source(), edge.target());
      Partition parts = parts(rest);
      IntList nodes = edge.nodes();
      int source = nodes.getInt(edge.source());
      int target = nodes.getInt(edge.target());
      if (parts.communityCount() > 1) {
        modularity.splitOff(
            edge.inWholeGraph(parts.members(parts.size(0) < parts.size(1) ? 0 : 1)));
        splits.add(new Split(source, target, edge.betweenness(), modularity.value()));
      }
      removals.add(
          new Removal(
              source, target, edge.betweenness(), components.communityCount() + splits.size()));
      queue.addComponents(rest, nodes, parts);
      progress.removed(removed, graph.edgeCount());
    }
    return new Dendrogram(top, splits, removals);
  }

  private static Partition components(Graph graph) {
    return Partition.connectedPieces(graph, new int[graph.nodeCount()]);
  }

  /** The components, and each node that has lost its last edge on its own. */
  private static Partition parts(Graph graph) {
    int[] labels = components(graph).labels();
    for (int node = 0; node < labels.length; node++) {
      labels[node] = labels[node] == Partition.NONE ? labels.length + node : labels[node];
    }
    return Partition.of(labels);
  }
}
