package dev.riftwatch.tracking.detect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.riftwatch.tracking.memory.Talk;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BisectionTest {
  private static Border best(Talk talk) {
    Bisection bisection = Bisection.ofContacts(talk.sample(), 1);
    return Border.of(talk.sample(), 1, bisection.improve(bisection.spectral(1)));
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 300})
  void itFindsTwoSidesAtFiveContactsAMember(int nodes) {
    Talk talk = new Talk(nodes);
    talk.slide(talk.random(new Random(1), 5 * nodes / 2, p -> p[0] % 2 == p[1] % 2));

    assertThat(best(talk).closeness()).isLessThan(0.05);
    assertThat(best(talk).distinctness()).isGreaterThan(1.5);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 5, 20})
  void noCutOfARandomGraphPaysForItsName(int contacts) {
    Talk talk = new Talk(300);
    talk.slide(talk.random(new Random(2), contacts * 150, any -> true));

    assertThat(best(talk).distinctness()).isBetween(0.3, 1.0);
  }
}
