package dev.riftwatch.graph;

import it.unimi.dsi.fastutil.bytes.ByteArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntLists;
import java.util.List;
import java.util.stream.Stream;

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

  /** 1 if all new events came from the lower end, -1 if all from the higher, and otherwise 0. */
  private final ByteArrayList directions;

  final IntArrayList touched = new IntArrayList();
  final IntArrayList arrived = new IntArrayList();
  final IntArrayList departed = new IntArrayList();

  GraphChange(int expectedEdges) {
    lowEnds = new IntArrayList(expectedEdges);
    highEnds = new IntArrayList(expectedEdges);
    weightsBefore = new DoubleArrayList(expectedEdges);
    weightsAfter = new DoubleArrayList(expectedEdges);
    weightsGained = new DoubleArrayList(expectedEdges);
    directions = new ByteArrayList(expectedEdges);
  }

  void addEdge(int lowEnd, int highEnd, double before, double after, double gained, int direction) {
    lowEnds.add(lowEnd);
    highEnds.add(highEnd);
    weightsBefore.add(before);
    weightsAfter.add(after);
    weightsGained.add(gained);
    directions.add((byte) direction);
  }

  /** Appends all of this to a change of lower nodes, and is empty afterwards. */
  void moveTo(GraphChange whole) {
    whole.lowEnds.addAll(lowEnds);
    whole.highEnds.addAll(highEnds);
    whole.weightsBefore.addAll(weightsBefore);
    whole.weightsAfter.addAll(weightsAfter);
    whole.weightsGained.addAll(weightsGained);
    whole.directions.addAll(directions);
    whole.touched.addAll(touched);
    whole.arrived.addAll(arrived);
    whole.departed.addAll(departed);
    Stream.of(
            lowEnds,
            highEnds,
            weightsBefore,
            weightsAfter,
            weightsGained,
            directions,
            touched,
            arrived,
            departed)
        .forEach(List::clear);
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

  /** Whether the edge gained events, all of which had the same end as their source. */
  public boolean isOneWay(int edge) {
    return directions.getByte(edge) != 0;
  }

  /** The end that was the source of a one-way edge's new events. */
  public int source(int edge) {
    // Either end is as likely, so a branch would be unpredictable.
    int fromLow = -directions.getByte(edge) >> 31;
    return (lowEnd(edge) & fromLow) | (highEnd(edge) & ~fromLow);
  }

  /** The end that is not the {@link #source}. */
  public int target(int edge) {
    return lowEnd(edge) ^ highEnd(edge) ^ source(edge);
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
