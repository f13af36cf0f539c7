package dev.riftwatch.tracking.detect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class SeriesTest {
  /** The chance of the newest period's fall, with so many of 400 contacts crossing in each. */
  private static double chanceOfFall(double... hits) {
    double[] trials = new double[hits.length];
    Arrays.fill(trials, 400);
    Series series = new Series(hits, trials);
    return series.chance(series.shift(1), 1);
  }

  @Test
  void aFallToNothingIsNewsWhereTheShareWasSteady() {
    assertThat(chanceOfFall(0, 95, 110, 100, 90, 105, 98, 104, 92, 108)).isLessThan(1e-8);
  }

  @Test
  void aFallToNothingIsNoNewsWhereTheShareComesAndGoes() {
    assertThat(chanceOfFall(0, 190, 10, 170, 180, 15, 20, 200, 8, 160)).isGreaterThan(0.01);
  }
}
