package dev.riftwatch.bench;

import dev.riftwatch.event.EdgeEvent;
import dev.riftwatch.event.Op;
import dev.riftwatch.event.Windowing;
import dev.riftwatch.synthetic.Scenario;
import dev.riftwatch.synthetic.SocialStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.stream.Streams;

/** A seeded stream whose graph is awkward in some way. */
enum Shape {
  STAR((event, size, random) -> tie("u" + event, "hub")),
  CHAIN((event, size, random) -> tie("u" + event, "u" + (event + 1))),
  PAIRS((event, size, random) -> tie("a" + event, "b" + event)),
  CLIQUES((event, size, random) -> within(random.nextInt(size / 2_000), 40, random)),
  ONE_CLIQUE((event, size, random) -> within(0, (int) Math.sqrt(size), random)),
  BIPARTITE((event, size, random) -> like(size, random)),
  CO_ACTION((event, size, random) -> like(size, random), "--co-action", "1s"),
  TINY_GRAPHS(
      (event, size, random) ->
          new EdgeEvent(
              "g" + random.nextInt(size / 200),
              Op.ADD,
              "u" + random.nextInt(8),
              "v" + random.nextInt(8),
              0,
              1)),

  /** A hundred events in each five minutes, and a window of thirty days. */
  THIN_SLIDES((event, size, random) -> within(random.nextInt(20), 10, random)) {
    @Override
    Windowing windows() {
      return new Windowing(Duration.ofDays(30).toMillis(), Duration.ofMinutes(5).toMillis());
    }

    @Override
    long span(int size) {
      return windows().slide() * size / EVENTS_FOR_AN_OP;
    }
  },

  /** The generator's communities, with rings, raids, floods and pile-ons. */
  SURGES(null) {
    @Override
    Stream<EdgeEvent> additions(int size, Random random) {
      Scenario scenario =
          new Scenario().windowing(windows()).slides(SLIDES).members(size / 60, 40, 100).surges(4);
      return Streams.of(new SocialStream(scenario)).flatMap(List::stream);
    }
  };

  private static final int SLIDES = 30;
  private static final int EVENTS_FOR_AN_OP = 100;

  private interface Rule {
    EdgeEvent next(int event, int size, Random random);
  }

  @SuppressWarnings("ImmutableEnumChecker") // No rule has state.
  private final Rule rule;

  @SuppressWarnings("ImmutableEnumChecker") // Made by List.of.
  final List<String> options;

  Shape(Rule rule, String... options) {
    this.rule = rule;
    this.options = List.of(options);
  }

  Windowing windows() {
    return new Windowing(Duration.ofMinutes(5).toMillis(), Duration.ofMinutes(1).toMillis());
  }

  /**
   * Writes about so many events as CSV. One in a hundred may be one of these ops, on a recent pair.
   */
  void write(Path file, int size, List<Op> ops) throws IOException {
    Random random = new Random(1);
    List<EdgeEvent> events = additions(size, random).toList();
    try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(file))) {
      out.println("graph,op,source,target,time");
      for (int i = 0; i < events.size(); i++) {
        boolean isOp = !ops.isEmpty() && i % EVENTS_FOR_AN_OP == EVENTS_FOR_AN_OP - 1;
        EdgeEvent pair = events.get(isOp ? i - random.nextInt(Math.min(i, size / 10)) : i);
        Op op = isOp ? ops.get(random.nextInt(ops.size())) : Op.ADD;
        String target = op == Op.REMOVE_NODE ? "" : pair.target();
        out.println(
            String.join(
                ",",
                pair.graph(),
                op.name().toLowerCase(Locale.ROOT),
                pair.source(),
                target,
                "" + events.get(i).time()));
      }
    }
  }

  long span(int size) {
    return SLIDES * windows().slide();
  }

  Stream<EdgeEvent> additions(int size, Random random) {
    long start = Scenario.USUAL_START.toEpochMilli();
    return IntStream.range(0, size)
        .mapToObj(event -> rule.next(event, size, random).at(start + span(size) * event / size));
  }

  private static EdgeEvent tie(String source, String target) {
    return EdgeEvent.add(source, target, 0);
  }

  private static EdgeEvent within(int group, int members, Random random) {
    int one = random.nextInt(members);
    return tie(group + "-" + one, group + "-" + (one + 1 + random.nextInt(members - 1)) % members);
  }

  /** Of a thousand items, whose popularity follows Zipf's law. */
  private static EdgeEvent like(int size, Random random) {
    return tie("u" + random.nextInt(size / 10), "i" + (int) Math.pow(1001, random.nextDouble()));
  }
}
