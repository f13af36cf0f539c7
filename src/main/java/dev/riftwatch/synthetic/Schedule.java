package dev.riftwatch.synthetic;

import dev.riftwatch.event.Parameter;
import dev.riftwatch.event.Surge;
import dev.riftwatch.synthetic.Scenario.Change;
import dev.riftwatch.synthetic.Scenario.Plan;
import dev.riftwatch.synthetic.Scenario.SurgePlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** When a scenario's changes begin. */
final class Schedule {
  private static final List<Change> CYCLE =
      List.of(Change.MERGED, Change.SPLIT, Change.BORN, Change.MERGED, Change.SPLIT, Change.DIED);

  private final Scenario scenario;
  private final Random random;
  private final List<Plan> plans;
  private final List<SurgePlan> surgePlans;

  /** The stretch of slides over which one set of changes is scattered. */
  private final long season;

  private final long settling;
  private final long room;

  Schedule(Scenario scenario, Random random) {
    this.scenario = scenario;
    this.random = random;
    this.plans = new ArrayList<>(scenario.plans);
    this.surgePlans = new ArrayList<>(scenario.surgePlans);
    long window = scenario.windowing.slides();
    settling = 2 * window;
    // The last change must have time to be noticed.
    long needed = settling + scenario.ramp + window + 4;
    boolean endless = scenario.slides == Scenario.ENDLESS;
    season = endless ? Math.max(needed, Scenario.USUAL_WINDOWS * window) : scenario.slides;
    room = season - needed + 1;
    Scenario.require(
        room > 0 || (scenario.scattered.isEmpty() && scenario.scatteredSurges == 0),
        "planted changes need at least %d slides at this %s and %s; for none, pass %s %s"
            .formatted(
                needed,
                Parameter.WINDOW,
                Parameter.SLIDE,
                Parameter.SPLITS.at(0),
                Parameter.MERGES.at(0)));
  }

  /** To be asked about each slide in turn. */
  List<Plan> beginningIn(int slide) {
    plans.removeIf(plan -> plan.slide() < slide);
    if (slide % season == 0) {
      for (Change change : scenario.scattered) {
        plans.add(plan(change, momentFrom(slide)));
      }
    }
    List<Plan> due = new ArrayList<>(plans.stream().filter(p -> p.slide() == slide).toList());
    int since = slide - scenario.recurringFrom;
    if (since >= 0 && since % scenario.recurringEvery == 0) {
      due.add(plan(CYCLE.get(since / scenario.recurringEvery % CYCLE.size()), slide));
    }
    return due;
  }

  /** To be asked about each slide in turn. */
  List<Surge.Kind> surgesIn(int slide) {
    surgePlans.removeIf(plan -> plan.slide() < slide);
    if (slide % season == 0) {
      Surge.Kind[] kinds = Surge.Kind.values();
      for (int i = 0; i < scenario.scatteredSurges; i++) {
        surgePlans.add(new SurgePlan(kinds[i % kinds.length], momentFrom(slide)));
      }
    }
    return surgePlans.stream().filter(p -> p.slide() == slide).map(SurgePlan::kind).toList();
  }

  /** A random slide in the season that begins with this one. */
  private int momentFrom(int slide) {
    return (int) (slide + settling + random.nextDouble() * room);
  }

  private Plan plan(Change change, int slide) {
    boolean hasSides = change == Change.SPLIT || change == Change.MERGED;
    return new Plan(change, slide, hasSides ? scenario.ramp : 1);
  }
}
