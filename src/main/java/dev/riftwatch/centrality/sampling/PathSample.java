package dev.riftwatch.centrality.sampling;

import dev.riftwatch.centrality.flow.Scores;

/** Unbiased betweenness from random shortest paths, in a sample that can grow. */
interface PathSample {
  /** Doubles the sample, or draws its first part. */
  void grow();

  /** Valid until the sample grows. */
  Scores scores();

  /** The work so far, in arcs read. */
  double steps();

  /** How many times as large the sample can become. */
  double room();

  /** The variance of a flow, given its sum over this sample and the sum of its terms' squares. */
  double variance(double flow, double squares);
}
