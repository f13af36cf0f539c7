package dev.riftwatch.graph;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntLists;

/**
 * What one {@link LiveGraph#commit} did. Edges are listed once each, in order of their lower and
 * then their higher end; nodes are listed in rising order.
 */
public final class GraphChange {
  private final IntArrayList lowEnds;
  private final IntArrayList highEnds;
  private final DoubleArrayList weightsBefore;
  private final DoubleArrayList weightsAfter;
  private final DoubleArrayList weightsGained;
  final IntArrayList touched = new IntArrayList();
  final IntArrayList arrived = new IntArrayList();
  final IntArrayList departed = new IntArrayList();

  GraphChange(int expectedEdges) {
    lowEnds = new IntArrayList(expectedEdges);
    highEnds = new IntArrayList(expectedEdges);
    weightsBefore = new DoubleArrayList(expectedEdges);
    weightsAfter = new DoubleArrayList(expectedEdges);
    weightsGained = new DoubleArrayList(expectedEdges);
  }

  void addEdge(int lowEnd, int highEnd, double before, double after, double gained) {
    lowEnds.add(lowEnd);
    highEnds.add(highEnd);
    weightsBefore.add(before);
    weightsAfter.add(after);
    weightsGained.add(gained);
  }

  /** How many edges gained or lost events. */
  public int edgeCount() {
    return lowEnds.size();
  }

  public int lowEnd(int edge) {
    return lowEnds.getInt(edge);
  }

  public int highEnd(int edge) {
    return highEnds.getInt(edge);
  }

  /** Zero if the edge is new. */
  public double weightBefore(int edge) {
    return weightsBefore.getDouble(edge);
  }

  /** Zero if the edge has gone. */
  public double weightAfter(int edge) {
    return weightsAfter.getDouble(edge);
  }

  /** The weight of the edge's new events, whatever it lost meanwhile; zero if it has gone. */
  public double weightGained(int edge) {
    return weightsGained.getDouble(edge);
  }

  /** Whether the edge gained events, even if it lost as much weight as they brought. */
  public boolean fired(int edge) {
    return weightGained(edge) > 0;
  }

  /** The ends of all listed edges. */
  public IntList touched() {
    return IntLists.unmodifiable(touched);
  }

  /** Nodes that had no edge and now have one. Their numbers may have been someone else's once. */
  public IntList arrived() {
    return IntLists.unmodifiable(arrived);
  }

  /** Nodes that lost their last edge. They keep their names until the next change is staged. */
  public IntList departed() {
    return IntLists.unmodifiable(departed);
  }
}
