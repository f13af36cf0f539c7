package dev.riftwatch.graph;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Edges between numbered nodes, in the order in which they came, and their arrangement into a
 * graph. Edges of weight 1 take no room for it. Not thread-safe.
 */
public final class EdgeList {
  /** How the weights of one edge's repeats become its weight. */
  public enum Summation {
    /** As doubles, in the order of the list. */
    IN_ORDER,
    /** As {@link Weight}s, so in no order, and to the same result as in a {@link LiveGraph}. */
    EXACT
  }

  private static final int BLOCK_EDGES = 1 << 15;

  /** Two ends for each edge. One long list would leave twice its size behind as it grew. */
  private final List<IntArrayList> blocks = new ArrayList<>();

  /** It ends at the last weight that is not 1. */
  private final DoubleArrayList weights = new DoubleArrayList();

  private int size;
  private int nodeCount;

  public void add(int source, int target, double weight) {
    if (weight != 1) {
      while (weights.size() < size) {
        weights.add(1);
      }
      weights.add(weight);
    }
    if (size % BLOCK_EDGES == 0) {
      blocks.add(new IntArrayList(size == 0 ? 16 : 2 * BLOCK_EDGES));
    }
    IntArrayList block = blocks.get(size++ / BLOCK_EDGES);
    block.add(source);
    block.add(target);
    nodeCount = Math.max(nodeCount, Math.max(source, target) + 1);
  }

  public int size() {
    return size;
  }

  public int source(int edge) {
    return blocks.get(edge / BLOCK_EDGES).getInt(2 * (edge % BLOCK_EDGES));
  }

  public int target(int edge) {
    return blocks.get(edge / BLOCK_EDGES).getInt(2 * (edge % BLOCK_EDGES) + 1);
  }

  /** A list of the edges whose places pass a test. */
  public EdgeList filter(IntPredicate kept) {
    EdgeList list = new EdgeList();
    IntStream.range(0, size)
        .filter(kept)
        .forEach(edge -> list.add(source(edge), target(edge), weight(edge)));
    return list;
  }

  /**
   * Numbers the nodes afresh, in the order of their names, and leaves out those that have no edge.
   *
   * @param names by the nodes' present numbers; the result takes it over
   */
  public NodeNames numberByName(Dictionary names) {
    boolean[] present = new boolean[names.size()];
    for (IntArrayList block : blocks) {
      block.forEach(node -> present[node] = true);
    }
    int[] numbers = new int[present.length];
    nodeCount = 0;
    for (int node : KeySort.numbersOf(names)) {
      numbers[node] = present[node] ? nodeCount++ : Dictionary.ABSENT;
    }
    for (IntArrayList block : blocks) {
      block.replaceAll(node -> numbers[node]);
    }
    names.renumber(numbers);
    return new NodeNames(names);
  }

  /** The graph of these edges, in linear time. Numbers that no edge names are vacant. */
  public Graph toGraph(Summation summation) {
    return new RowSort(nodeCount, size, !weights.isEmpty())
        .sort(blocks, this::weight)
        .mergeRepeats(summation);
  }

  private double weight(int edge) {
    return edge < weights.size() ? weights.getDouble(edge) : 1;
  }
}
