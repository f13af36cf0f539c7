package dev.riftwatch.drift;

import dev.riftwatch.drift.Baseline.Observation;
import dev.riftwatch.event.Windowing;
import dev.riftwatch.graph.Graph;
import dev.riftwatch.state.SavedState;
import dev.riftwatch.state.StatePart;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;

/**
 * Notices when a graph's modularity leaves its {@link Baseline}, once an episode.
 *
 * <p>A window is compared only with windows that share no events with it. During an episode the
 * baseline stands still. The episode ends when modularity has settled, and wherever it has settled
 * is the new normal. Not thread-safe.
 */
public final class DriftDetector {
  /**
   * How one window compares with the baseline.
   *
   * @param opensEpisode whether this is the first window that is too far from it
   */
  public record Deviation(double baseline, double zScore, boolean opensEpisode) {}

  // These four count window lengths.
  private static final int MEMORY = 24;
  private static final int SHORTEST_BASELINE = 1;
  private static final int SETTLING = 2;
  private static final int LONGEST_EPISODE = 12;

  private static final int FEWEST_SAMPLES = 8;
  private static final int FEWEST_SETTLED = 4;

  /** Windows that overlap more than this tell little more. */
  private static final int SAMPLES_PER_WINDOW = 4;

  /** Settled modularity stays within a band this many times as wide as the noise. */
  private static final double SETTLED_BAND = 4;

  /** This many ties tell well enough how unequal the weights are. */
  private static final int TIES_WEIGHED = 50_000;

  private static final int NO_EPISODE = -1;

  private final double resolution;
  private final double falseAlarmRate;
  private final long slides;
  private final StatePart part = new StatePart("drift", 1);
  private final List<Observation> samples = new ArrayList<>();
  private int episodeStart = NO_EPISODE;

  /** A detector that may raise a false alarm in this share of windows. */
  public DriftDetector(Windowing windowing, double resolution, double falseAlarmRate) {
    this.resolution = resolution;
    this.falseAlarmRate = falseAlarmRate;
    slides = windowing.slides();
  }

  /**
   * Takes in a window. There is no reading until there is a baseline.
   *
   * @param window the window's number, in slides since the graph's first
   * @param nodes how many nodes have an edge
   */
  public Optional<Deviation> observe(int window, Graph graph, int nodes, double modularity) {
    if (graph.edgeCount() == 0 || window < slides) {
      return Optional.empty();
    }
    return observe(window, nodes, effectiveTies(graph), modularity);
  }

  Optional<Deviation> observe(int window, int nodes, double ties, double modularity) {
    Observation now =
        new Observation(window, modularity, Math.min(1, Math.sqrt(nodes / (2 * ties))));
    if (samples.isEmpty() || window - last(samples).window() >= slides / SAMPLES_PER_WINDOW) {
      samples.add(now);
    }
    int anchor = episodeStart == NO_EPISODE ? window : episodeStart;
    samples.removeIf(sample -> sample.window() < anchor - (MEMORY + 1) * slides);
    List<Observation> before = samples.stream().filter(s -> s.window() <= anchor - slides).toList();
    if (before.size() < FEWEST_SAMPLES
        || last(before).window() - before.get(0).window() < SHORTEST_BASELINE * slides) {
      return Optional.empty();
    }
    Baseline baseline = new Baseline(before, slides);
    double noise = baseline.noise(now, ties);
    double zScore = baseline.residual(now) / noise;
    boolean opens = episodeStart == NO_EPISODE && baseline.chanceOf(zScore) < falseAlarmRate;
    if (opens) {
      episodeStart = window;
    } else if (episodeStart != NO_EPISODE) {
      endEpisodeIfOver(window, baseline, noise);
    }
    return Optional.of(new Deviation(baseline.expected(now), zScore, opens));
  }

  /** Forgets the baseline. */
  public void clear() {
    samples.clear();
    episodeStart = NO_EPISODE;
  }

  /** Writes the state if it has changed. */
  public void save(SavedState state) {
    if (samples.isEmpty()) {
      part.remove(state);
    } else {
      part.save(state, this::write);
    }
  }

  /** Carries on from a save, in a new detector. */
  public void load(SavedState state) {
    part.load(state, this::read);
  }

  private void endEpisodeIfOver(int window, Baseline baseline, double noise) {
    long settledFrom = window - Math.max(SETTLING * slides, FEWEST_SETTLED - 1);
    List<Observation> recent = samples.stream().filter(s -> s.window() >= settledFrom).toList();
    DoubleSummaryStatistics band =
        recent.stream().mapToDouble(baseline::residual).summaryStatistics();
    if (settledFrom >= episodeStart
        && recent.size() >= FEWEST_SETTLED
        && band.getMax() - band.getMin() <= SETTLED_BAND * noise) {
      // Moving the old samples to the new level keeps what they tell about noise and slope.
      double shift = Baseline.mean(recent, baseline::residual);
      samples.removeIf(sample -> sample.window() > episodeStart - slides);
      samples.replaceAll(s -> new Observation(s.window(), s.modularity() + shift, s.thinness()));
      samples.addAll(recent);
      episodeStart = NO_EPISODE;
    } else if (window - episodeStart >= LONGEST_EPISODE * slides) {
      // It will not settle, so wandering is normal here, and the baseline learns that.
      episodeStart = NO_EPISODE;
    }
  }

  /** How many ties of equal weight would be as noisy as the graph's (Kish's effective size). */
  private static double effectiveTies(Graph graph) {
    int stride = 1 + graph.edgeCount() / TIES_WEIGHED;
    double arcs = 0;
    double sum = 0;
    double squares = 0;
    for (int node = 0; node < graph.nodeCount(); node += stride) {
      for (int arc = graph.firstArc(node), end = graph.endArc(node); arc < end; arc++) {
        arcs++;
        sum += graph.weight(arc);
        squares += graph.weight(arc) * graph.weight(arc);
      }
    }
    return graph.edgeCount() * (arcs == 0 ? 1 : sum * sum / (arcs * squares));
  }

  private void write(DataOutput out) throws IOException {
    out.writeDouble(resolution);
    out.writeInt(episodeStart);
    out.writeInt(samples.size());
    for (Observation sample : samples) {
      out.writeInt(sample.window());
      out.writeDouble(sample.modularity());
      out.writeDouble(sample.thinness());
    }
  }

  private DriftDetector read(DataInput in) throws IOException {
    // Modularity at another resolution is another measure, and needs a baseline of its own.
    if (in.readDouble() == resolution) {
      episodeStart = in.readInt();
      for (int left = in.readInt(); left > 0; left--) {
        samples.add(new Observation(in.readInt(), in.readDouble(), in.readDouble()));
      }
    }
    return this;
  }

  private static Observation last(List<Observation> samples) {
    return samples.get(samples.size() - 1);
  }
}
