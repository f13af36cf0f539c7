package dev.riftwatch.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WindowingTest {
  private static final long DAY = millis("1d");
  private static final long WEEK = millis("7d");

  @ParameterizedTest
  @CsvSource({
    "1h,5m", "1m,5s", "5m,30s", "10s,1s", "7s,1s", "1d,2h", "7d,12h", "14d,1d", "90d,10d"
  })
  void aWindowAloneGetsARoundSlideNearATwelfth(String window, String slide) {
    assertThat(Windowing.ofLength(millis(window)).slide()).isEqualTo(millis(slide));
  }

  @ParameterizedTest
  @CsvSource({
    "0,12s,1s",
    "32h,3h,15m",
    "71h,6h,30m",
    "3d,1d,2h",
    "12d,1d,3h",
    "20d,1d,3h",
    "21d,7d,12h",
    "271d,28d,2d",
    "730d,84d,7d",
    "2350d,364d,28d",
    "999999d,4368d,364d"
  })
  void aSpanAloneGetsARoundWindowAndSlide(String span, String window, String slide) {
    assertThat(Windowing.suiting(millis(span)))
        .isEqualTo(new Windowing(millis(window), millis(slide)));
  }

  @Test
  void anySpanGetsAboutAHundredSlidesInWindowsThatKeepItsRhythm() {
    Random random = new Random(1);
    double shortest = Math.log((double) millis("1m"));
    double longest = Math.log(200.0 * 365 * DAY);
    for (int i = 0; i < 20_000; i++) {
      long span = (long) Math.exp(random.nextDouble(shortest, longest));
      Windowing windows = Windowing.suiting(span);
      String choice = windows + " for " + Durations.roughly(span);

      assertThat(span / windows.slide()).as(choice).isBetween(36L, 201L);
      assertThat(windows.slides()).as(choice).isBetween(4L, 16L);
      assertThat(DAY % windows.slide() == 0 || windows.slide() % DAY == 0).as(choice).isTrue();
      if (span >= 3 * DAY) {
        assertThat(windows.length() % (span >= 3 * WEEK ? WEEK : DAY)).as(choice).isZero();
      }
    }
  }

  @Test
  void endsAreMultiplesOfTheSlideBeforeTheEpochToo() {
    Windowing windows = new Windowing(30, 10);

    assertThat(new long[] {windows.endAfter(-11), windows.endAfter(-10), windows.endAfter(0)})
        .containsExactly(-10, 0, 10);
  }

  @Test
  void warmsUpUntilAWindowStartsAfterTheFirstEvent() {
    assertThat(new Windowing(30, 10).isWarmingUp(10, 30)).isTrue();
    assertThat(new Windowing(30, 10).isWarmingUp(10, 40)).isFalse();
    assertThat(new Windowing(Windowing.UNBOUNDED, 10).isWarmingUp(10, 120)).isTrue();
    assertThat(new Windowing(Windowing.UNBOUNDED, 10).isWarmingUp(10, 130)).isFalse();
  }

  @Test
  void refusesAWindowThatTheSlideDoesNotDivide() {
    assertThatThrownBy(() -> new Windowing(millis("1h"), millis("7m")))
        .isInstanceOf(UserException.class)
        .hasMessage("--window (1h) must be a multiple of --slide (7m)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "5", "m", "-5m", "1.5h", "5 m", "5M", "99999999999999999999d"})
  void refusesWhatIsNoDuration(String text) {
    assertThatThrownBy(() -> Durations.parse(text)).isInstanceOf(UserException.class);
  }

  private static long millis(String text) {
    return Durations.parse(text).toMillis();
  }
}
