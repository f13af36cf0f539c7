package dev.riftwatch.flink.local;

import dev.riftwatch.flink.JobSettings;
import dev.riftwatch.flink.kafka.KafkaJob;
import dev.riftwatch.kafka.EmbeddedBroker;
import dev.riftwatch.kafka.KafkaConnection;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a {@link KafkaJob} inside this process, carrying on from a state directory. */
public final class LocalMonitor implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(LocalMonitor.class);

  private final Path root;
  private final int parallelism;
  private final StateDirectory state;
  private final LocalCluster cluster;
  private final @Nullable MetricsServer metrics;
  private @Nullable EmbeddedBroker broker;

  /**
   * Takes the state directory, and starts Flink in the background.
   *
   * @param parallelism 0 for all cores
   * @param metricsPort where to serve Prometheus metrics on loopback; null for nowhere
   */
  public LocalMonitor(Path stateDirectory, int parallelism, @Nullable Integer metricsPort)
      throws IOException {
    this.root = stateDirectory;
    this.parallelism = JobSettings.localParallelism(parallelism);
    this.state = new StateDirectory(stateDirectory);
    this.metrics = metricsPort == null ? null : new MetricsServer(metricsPort);
    Configuration reporting = metrics == null ? new Configuration() : metrics.flinkSettings();
    this.cluster = new LocalCluster(this.parallelism, state.scratch(), reporting);
  }

  /** Starts a broker whose log is in the state directory. It stops when this monitor closes. */
  public KafkaConnection startBroker(int port) throws IOException {
    broker = EmbeddedBroker.start(StateDirectory.brokerLog(root), port);
    return broker.connection();
  }

  /** Runs the job until its input ends, if it does, or this thread is interrupted. */
  public void run(KafkaJob job) throws Exception {
    state.belongTo(job.input().kafka().clusterId());
    Configuration flink =
        new Configuration()
            .set(CoreOptions.DEFAULT_PARALLELISM, parallelism)
            .set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, "file:" + state.checkpoints());
    Optional<Path> checkpoint = state.latestCheckpoint();
    checkpoint.ifPresent(path -> flink.set(StateRecoveryOptions.SAVEPOINT_PATH, "file:" + path));
    StreamExecutionEnvironment env = new StreamExecutionEnvironment();
    job.define(env, flink);

    LOG.info(
        "{} {} on {} with {}; results go to {}.",
        checkpoint.isPresent() ? "Resuming from " + root + ": watching" : "Watching",
        String.join(", ", job.input().topics()),
        job.input().kafka(),
        job.settings().windowing(),
        job.output().results());
    List<Path> earlierRuns = state.jobs();
    cluster.run(env, () -> state.discardIfSuperseded(earlierRuns));
    state.markFinished();
  }

  @Override
  public void close() throws IOException {
    EmbeddedBroker embedded = broker;
    try (state;
        metrics;
        embedded) {
      cluster.close();
    }
  }
}
