package dev.riftwatch.bench;

import dev.riftwatch.event.Windowing;
import dev.riftwatch.synthetic.Scenario;
import dev.riftwatch.synthetic.Scenario.Change;
import java.util.List;
import java.util.function.Supplier;

/**
 * A row of the accuracy tables in docs/alerts.md.
 *
 * @param windowSlides how many slides its window has
 * @param firstSeedOnly whether it is too slow to play for every seed
 */
record AccuracyStream(
    String name, int windowSlides, boolean firstSeedOnly, Supplier<Scenario> scenario) {
  private static final long SLIDE = 60_000;
  private static final int USUAL_WINDOW = 5;

  /** Streams with planted changes. */
  static final List<AccuracyStream> CHANGING =
      List.of(
          row("base", AccuracyStream::base),
          row(
              "noisy: two fifths of conversations with anyone, 0.5% moving",
              () -> base().mixing(0.4).churn(0.005)),
          row("bursty: five events in a conversation", () -> base().burst(5)),
          row("hubs: 15% of conversations with ten celebrities", () -> base().hubs(0.15)),
          row(
              "busy: 60 conversations, window of 12 slides",
              12,
              () -> base().contacts(60).slides(80)),
          row("thin: 5 conversations", () -> base().contacts(5)),
          row("gradual: splits and merges that take 15 slides", () -> base().ramp(15).slides(80)),
          new AccuracyStream(
              "large: 100,000 members, 80 changes",
              USUAL_WINDOW,
              true,
              () -> planted(calm().members(100_000, 40, 300).slides(30), 40, 20, 10)),
          row("communities of 8 to 30", () -> base().members(5_000, 8, 30)),
          // Among fewer members, there would be too few communities to plant the changes in.
          row(
              "communities of 500 to 3,000, 30,000 members",
              () -> base().members(30_000, 500, 3_000)),
          row("window of 1 slide", 1, AccuracyStream::base),
          row("window of 30 slides", 30, () -> base().slides(180)));

  /** Streams in which every reported change is false. */
  static final List<AccuracyStream> UNCHANGED =
      List.of(
          row("quiet: 200 slides", () -> calm().slides(200)),
          row(
              "nightly rhythm: traffic falling to a third, 150 slides",
              () -> calm().rhythm(1 / 3.0, 48).slides(150)),
          row(
              "rising mixing: conversations with anyone from 20% to 25%",
              () -> calm().drift(60, 0.25).slides(100)));

  Windowing windowing() {
    return new Windowing(windowSlides * SLIDE, SLIDE);
  }

  private static AccuracyStream row(String name, Supplier<Scenario> scenario) {
    return row(name, USUAL_WINDOW, scenario);
  }

  private static AccuracyStream row(String name, int windowSlides, Supplier<Scenario> scenario) {
    return new AccuracyStream(name, windowSlides, false, scenario);
  }

  private static Scenario calm() {
    return new Scenario().members(5_000, 40, 300).contacts(20).mixing(0.2).churn(0.002).slides(60);
  }

  private static Scenario base() {
    return planted(calm(), 10, 6, 3);
  }

  private static Scenario planted(Scenario scenario, int splits, int merges, int birthsAndDeaths) {
    return scenario
        .scatter(Change.SPLIT, splits)
        .scatter(Change.MERGED, merges)
        .scatter(Change.BORN, birthsAndDeaths)
        .scatter(Change.DIED, birthsAndDeaths);
  }
}
