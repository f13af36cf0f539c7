package dev.riftwatch.community.bigclam;

import dev.riftwatch.graph.Graph;
import dev.riftwatch.graph.LiveGraph;
import dev.riftwatch.synthetic.AffiliationGraph;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** An affiliation graph, and the communities that it was drawn from. */
public record Planted(Graph graph, List<BitSet> truth) {
  public static Planted of(int nodes, int communities, int edges) {
    AffiliationGraph model = AffiliationGraph.generate(nodes, communities, edges, 11);
    LiveGraph live = new LiveGraph();
    model.edges().forEach(tie -> live.add(tie.source(), tie.target(), 1));
    live.commit();
    return new Planted(
        live.graph(),
        model.communities().stream()
            .map(each -> bits(each.members().stream().mapToInt(live.names()::find)))
            .toList());
  }

  /** The mean F1 of each community with its best match, taken both ways. */
  public double score(Cover cover) {
    List<BitSet> found = members(cover);
    return (bestMatches(found, truth) + bestMatches(truth, found)) / 2;
  }

  static List<BitSet> members(Cover cover) {
    return cover.communities().stream()
        .map(members -> bits(members.stream().mapToInt(Cover.Member::node)))
        .toList();
  }

  static BitSet bits(IntStream nodes) {
    return nodes.filter(node -> node >= 0).collect(BitSet::new, BitSet::set, BitSet::or);
  }

  private static double bestMatches(List<BitSet> these, List<BitSet> those) {
    return these.stream()
        .mapToDouble(one -> those.stream().mapToDouble(other -> f1(one, other)).max().orElse(0))
        .average()
        .orElse(0);
  }

  private static double f1(BitSet one, BitSet other) {
    BitSet both = (BitSet) one.clone();
    both.and(other);
    return 2.0 * both.cardinality() / (one.cardinality() + other.cardinality());
  }
}
