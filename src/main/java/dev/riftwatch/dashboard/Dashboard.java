package dev.riftwatch.dashboard;

import dev.riftwatch.event.Parameter;
import dev.riftwatch.event.UserException;
import dev.riftwatch.event.Windowing;
import dev.riftwatch.report.Attributes;
import dev.riftwatch.report.Packed;
import dev.riftwatch.report.WebAssets;
import dev.riftwatch.report.history.History;
import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.util.JavalinException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;

/** A running dashboard. It may start before the broker or the topics, and outlasts an outage. */
public final class Dashboard implements AutoCloseable {
  private static final int MAX_WINDOWS = 2_000;
  private static final Duration ASSUMED_SLIDE = Duration.ofMillis(Windowing.DEFAULT.slide());

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final History history;
  private final Packed names;
  private final Sources sources;
  private final Listen listen;
  private final TopicReader reader;
  private final InputWatch input;
  private final Javalin server;
  private final FutureTask<?> reading;

  private Dashboard(Sources sources, Attributes attributes, Listen listen) {
    this.history = new History(History.Bounds.ofWindows(MAX_WINDOWS), attributes);
    this.names = Packed.of(attributes.names(attributes.ids()));
    this.sources = sources;
    this.listen = listen;
    this.reader = new TopicReader(sources, history);
    this.input = new InputWatch(sources, reader::reading);
    this.reading = new FutureTask<>(reader, true);
    this.server = Javalin.create(this::configure);
  }

  /**
   * Starts to serve the page and to read the topics.
   *
   * @throws UserException if it cannot listen there
   */
  public static Dashboard start(Sources sources, Attributes attributes, Listen listen) {
    Dashboard dashboard = new Dashboard(sources, attributes, listen);
    try {
      dashboard.server.start(listen.host(), listen.port());
    } catch (JavalinException e) {
      throw new UserException(
          "cannot listen on %s: the port is taken, or the address is not this machine's; choose another with %s"
              .formatted(listen, Parameter.PORT),
          e);
    }
    dashboard.threads.execute(dashboard.reading);
    dashboard.threads.execute(dashboard.input);
    return dashboard;
  }

  /** The page's address. */
  public URI url() {
    return URI.create("http://" + listen.urlHost() + ":" + server.port() + "/");
  }

  /**
   * Serves until interrupted.
   *
   * @throws UserException if Kafka refuses this client's settings or credentials from the start
   */
  public void await() throws InterruptedException {
    try {
      reading.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof UserException refusal ? refusal : new IllegalStateException(e);
    }
    Thread.currentThread().join();
  }

  private void configure(JavalinConfig config) {
    config.startup.startupWatcherEnabled = false;
    config.routes.before(new Gate(listen));
    config.routes.get(Gate.HEALTH_PATH, request -> request.result("ok"));
    config.staticFiles.add(WebAssets.ROOT);
    config.routes.get(
        "/d3.min.js",
        request -> request.contentType("text/javascript; charset=utf-8").result(WebAssets.d3()));
    new Api(history, names, this::status, () -> reader.reading().isLoaded(), threads)
        .addTo(config.routes);
  }

  private Status status() {
    ReadProgress read = reader.reading();
    List<History.GraphInfo> graphs = read.isLoaded() ? history.graphs() : List.of();
    var signs =
        new Freshness.Signs(sources, read, input.growth(), history.slide().orElse(ASSUMED_SLIDE));
    Instant now = Instant.now();
    return new Status(
        Freshness.judge(signs, now),
        graphs.stream()
            .map(
                g ->
                    new Status.GraphStatus(
                        g.name(),
                        g.windowEnd(),
                        g.revision(),
                        Freshness.judge(signs, g.published(), now)))
            .toList(),
        read.isLoaded() ? history.rejected() : 0,
        read.isLoaded() && read.lastResult() == null && signs.input() == null && !sources.isDemo(),
        sources.kafka().servers(),
        sources.inputs());
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop();
  }
}
