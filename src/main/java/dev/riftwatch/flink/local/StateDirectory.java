package dev.riftwatch.flink.local;

import dev.riftwatch.event.Parameter;
import dev.riftwatch.event.UserException;
import dev.riftwatch.flink.internal.Directories;
import dev.riftwatch.kafka.DirectoryLock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where a monitor in this process keeps its state.
 *
 * <pre>
 * flink/checkpoints/JOB/chk-N/   each run is a new job, whose first checkpoint is complete in itself
 * flink/scratch/                 RocksDB's working files
 * flink/kafka-cluster            the id of the cluster that the offsets belong to
 * flink/finished                 marks a backfill that has reached its end
 * kafka/                         the embedded broker's log
 * </pre>
 */
public final class StateDirectory implements AutoCloseable {
  private static final String CHECKPOINT_PREFIX = "chk-";

  private final Path root;
  private final Path flink;
  private final DirectoryLock lock;

  /**
   * Takes the directory for this process alone.
   *
   * @throws UserException if it is in use, or holds a finished backfill
   */
  StateDirectory(Path root) throws IOException {
    this.root = root;
    this.flink = root.resolve("flink");
    if (Files.exists(flink.resolve("finished"))) {
      throw new UserException(
          "%s holds a backfill that has finished, and cannot be resumed: choose a new %s and a new %s"
              .formatted(root, Parameter.STATE_DIR, Parameter.OUTPUT_TOPIC));
    }
    this.lock = DirectoryLock.take(flink);
    Directories.delete(scratch());
    Files.createDirectories(scratch());
    Files.createDirectories(checkpoints());
  }

  /** Where the embedded broker keeps its log. */
  public static Path brokerLog(Path root) {
    return root.resolve("kafka");
  }

  Path scratch() {
    return flink.resolve("scratch").toAbsolutePath();
  }

  Path checkpoints() {
    return flink.resolve("checkpoints").toAbsolutePath();
  }

  /** The newest checkpoint that was completed. Numbers carry on from one run to the next. */
  Optional<Path> latestCheckpoint() throws IOException {
    return latestCheckpointIn(checkpoints());
  }

  static Optional<Path> latestCheckpointIn(Path checkpoints) throws IOException {
    List<Path> complete = new ArrayList<>();
    for (Path job : children(checkpoints)) {
      children(job).stream()
          .filter(path -> Files.exists(path.resolve("_metadata")))
          .forEach(complete::add);
    }
    return complete.stream().max(Comparator.comparingLong(StateDirectory::number));
  }

  /** Ties the state to a Kafka cluster, since offsets mean nothing on another. */
  void belongTo(String clusterId) throws IOException {
    Path file = flink.resolve("kafka-cluster");
    if (latestCheckpoint().isEmpty()) {
      Files.writeString(file, clusterId);
    } else if (!Files.readString(file).equals(clusterId)) {
      throw new UserException(
          ("the state in %s belongs to another Kafka cluster: pass the %s that it"
                  + " was made with (none for the embedded broker), or choose a new %s")
              .formatted(root, Parameter.BOOTSTRAP_SERVERS, Parameter.STATE_DIR));
    }
  }

  /** The checkpoint directories that exist now. */
  List<Path> jobs() throws IOException {
    return children(checkpoints());
  }

  /** Deletes those of these jobs' directories that do not hold the latest checkpoint. */
  void discardIfSuperseded(List<Path> jobs) throws IOException {
    Optional<Path> latest = jobs.isEmpty() ? Optional.empty() : latestCheckpoint();
    for (Path job : List.copyOf(jobs)) {
      if (latest.isPresent() && !latest.get().startsWith(job)) {
        Directories.delete(job);
        jobs.remove(job);
      }
    }
  }

  void markFinished() throws IOException {
    Files.writeString(flink.resolve("finished"), "");
    Directories.delete(checkpoints());
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      Directories.delete(scratch());
    }
  }

  static long number(Path checkpoint) {
    return Long.parseLong(
        checkpoint.getFileName().toString().substring(CHECKPOINT_PREFIX.length()));
  }

  private static List<Path> children(Path directory) throws IOException {
    try (Stream<Path> children = Files.list(directory)) {
      return new ArrayList<>(children.filter(Files::isDirectory).toList());
    } catch (NoSuchFileException deletedMeanwhile) {
      return new ArrayList<>();
    }
  }
}
