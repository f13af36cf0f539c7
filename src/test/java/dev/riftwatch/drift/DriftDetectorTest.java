package dev.riftwatch.drift;

import static org.assertj.core.api.Assertions.assertThat;

import dev.riftwatch.drift.DriftDetector.Deviation;
import dev.riftwatch.event.Windowing;
import dev.riftwatch.graph.LiveGraph;
import dev.riftwatch.monitor.MemoryState;
import dev.riftwatch.tracking.Sensitivity;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Episodes, on made-up series of modularity. */
class DriftDetectorTest {
  private static final int SLIDES = 12;

  private static DriftDetector detector(Sensitivity sensitivity, double resolution) {
    Windowing windowing = new Windowing(SLIDES, 1);
    return new DriftDetector(windowing, resolution, sensitivity.falseAlarmRate());
  }

  private static Optional<Deviation> observe(
      DriftDetector detector, int window, double modularity) {
    return detector.observe(window, 10_000, 100_000, modularity);
  }

  private static List<Integer> alerts(Sensitivity level, int windows, IntToDoubleFunction series) {
    DriftDetector detector = detector(level, 1);
    return IntStream.range(0, windows)
        .filter(
            w ->
                observe(detector, w, series.applyAsDouble(w))
                    .filter(Deviation::opensEpisode)
                    .isPresent())
        .boxed()
        .toList();
  }

  @Test
  void eachShiftOfLevelIsOneEpisode() {
    assertThat(alerts(Sensitivity.NORMAL, 400, w -> w / 100 % 2 == 0 ? 0.7 : 0.6))
        .containsExactly(100, 200, 300);
  }

  @Test
  void aDipAndItsRecoveryAreOneEpisodeAndDoNotDullTheNext() {
    assertThat(alerts(Sensitivity.NORMAL, 300, w -> w >= 100 && w < 115 ? 0.4 : w < 170 ? .7 : .67))
        .containsExactly(100, 170);
  }

  @Test
  void aLongSlideIsOneEpisode() {
    assertThat(
            alerts(Sensitivity.NORMAL, 400, w -> 0.7 - 0.003 * Math.min(100, Math.max(0, w - 100))))
        .hasSize(1);
  }

  @Test
  void noiseThatOverlappingWindowsShareIsNotDrift() {
    double[] slides = new Random(1).doubles(20_000 + SLIDES, 0.4, 0.8).toArray();
    IntToDoubleFunction sliding =
        w -> IntStream.range(w, w + SLIDES).mapToDouble(i -> slides[i]).sum() / SLIDES;

    assertThat(alerts(Sensitivity.NORMAL, 20_000, sliding)).hasSizeLessThanOrEqualTo(2);
  }

  @Test
  void aThinWindowIsNotExpectedToBeatEveryEarlierOne() {
    DriftDetector detector = detector(Sensitivity.NORMAL, 1);
    IntStream.range(0, 100).forEach(window -> observe(detector, window, 0.7));

    assertThat(detector.observe(100, 10_000, 5_000, 0.7)).contains(new Deviation(0.7, 0, false));
  }

  @Test
  void sensitivitySetsTheSmallestShiftThatCounts() {
    assertThat(alerts(Sensitivity.HIGH, 400, w -> w < 300 ? 0.7 : 0.69)).containsExactly(300);
    assertThat(alerts(Sensitivity.NORMAL, 400, w -> w < 300 ? 0.7 : 0.69)).isEmpty();
    assertThat(alerts(Sensitivity.NORMAL, 400, w -> w < 300 ? 0.7 : 0.682)).containsExactly(300);
    assertThat(alerts(Sensitivity.LOW, 400, w -> w < 300 ? 0.7 : 0.682)).isEmpty();
  }

  @Test
  void aRestoreAtAnyWindowChangesNothing() {
    Random random = new Random(2);
    DriftDetector steady = detector(Sensitivity.NORMAL, 1);
    MemoryState state = new MemoryState();
    for (int window = 0; window < 500; window++) {
      double modularity = (window / 90 % 2 == 0 ? 0.7 : 0.5) + random.nextGaussian() / 200;
      DriftDetector restored = detector(Sensitivity.NORMAL, 1);
      restored.load(state);

      assertThat(observe(restored, window, modularity))
          .isEqualTo(observe(steady, window, modularity));
      restored.save(state);
    }
  }

  @Test
  void anotherResolutionEndsTheBaselineAndAPauseDoesNot() {
    DriftDetector detector = detector(Sensitivity.NORMAL, 1);
    IntStream.range(0, 100).forEach(window -> observe(detector, window, 0.7));
    MemoryState state = new MemoryState();
    detector.save(state);
    DriftDetector finer = detector(Sensitivity.NORMAL, 2);
    finer.load(state);
    assertThat(observe(finer, 100, 0.5)).isEmpty();

    assertThat(detector.observe(100, new LiveGraph().graph(), 0, Double.NaN)).isEmpty();
    assertThat(observe(detector, 120, 0.7)).isPresent();
    detector.clear();
    detector.save(state);
    assertThat(state.get("drift")).isNull();
  }
}
