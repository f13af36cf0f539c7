package dev.riftwatch.tracking.detect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.riftwatch.tracking.memory.Talk;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ActivityModelTest {
  private static final int[] BY_PARITY = IntStream.range(0, 60).map(node -> node % 2).toArray();

  private final Random random = new Random(3);

  private double evidence(Predicate<int[]> lately) {
    Talk talk = new Talk(60);
    IntStream.range(0, 10).forEach(period -> talk.slide(talk.random(random, 300, any -> true)));
    talk.slide(talk.random(random, 300, lately));
    return new ActivityModel(talk.sample(), 1).evidence(BY_PARITY);
  }

  @Test
  void oneSideFallingQuietExplainsItself() {
    Predicate<int[]> quietOdds =
        pair -> random.nextDouble() < Math.pow(0.2, pair[0] % 2 + pair[1] % 2);

    assertThat(evidence(quietOdds)).isLessThan(5);
  }

  @Test
  void sidesThatStopTalkingDoNot() {
    assertThat(evidence(pair -> pair[0] % 2 == pair[1] % 2)).isGreaterThan(150);
  }
}
