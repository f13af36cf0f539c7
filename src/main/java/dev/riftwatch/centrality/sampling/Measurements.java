package dev.riftwatch.centrality.sampling;

import dev.riftwatch.centrality.flow.Flows;
import dev.riftwatch.centrality.ranking.BiasedWalk;
import dev.riftwatch.centrality.ranking.Candidates;
import dev.riftwatch.graph.Workers;

/** What is known of each candidate, gathered once since a ranking reads it several times. */
final class Measurements {
  final Candidates candidates;
  final double[] known;
  final float[] sizes;

  /** What the part that is not known is likely to reach. */
  final float[] floors;

  // From the last sample that was read.
  final float[] flows;
  final float[] variances;

  private final Workers workers;

  Measurements(Candidates candidates, BiasedWalk walk, Workers workers) {
    this.candidates = candidates;
    this.workers = workers;
    known = new double[candidates.count()];
    sizes = new float[candidates.count()];
    floors = new float[candidates.count()];
    flows = new float[candidates.count()];
    variances = new float[candidates.count()];
    workers.forEachOfMany(
        count(),
        candidate -> {
          known[candidate] = candidates.known(candidate);
          sizes[candidate] = (float) candidates.size(candidate, walk);
          floors[candidate] =
              sizes[candidate] == 0 ? 0 : (float) (candidates.floor(candidate) - known[candidate]);
        });
  }

  int count() {
    return sizes.length;
  }

  Measurements read(PathSample sample) {
    Flows sums = sample.scores().flows();
    workers.forEachOfMany(
        count(),
        candidate -> {
          double flow = candidates.flow(candidate, sums);
          flows[candidate] = (float) flow;
          variances[candidate] =
              (float) sample.variance(flow, candidates.flowSquares(candidate, sums));
        });
    return this;
  }
}
