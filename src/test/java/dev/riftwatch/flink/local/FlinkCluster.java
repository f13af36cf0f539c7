package dev.riftwatch.flink.local;

import dev.riftwatch.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A JobManager and TaskManagers as separate processes on loopback, which know only Flink. */
public final class FlinkCluster implements AutoCloseable {
  static final Path JOB_JAR = Path.of("target/riftwatch-job.jar").toAbsolutePath();
  private static final Path FLINK = Path.of("src/test/sh/flink").toAbsolutePath();

  final List<Child> processes = new ArrayList<>();
  private final Path home;

  private final String jvmOptions;

  /** A cluster that starts quickly, and runs slowly. */
  FlinkCluster(Path home) throws IOException {
    this(home, 2, "");
  }

  /** A cluster whose TaskManagers each have so many slots. */
  public FlinkCluster(Path home, int slots, String jvmOptions) throws IOException {
    this.jvmOptions = jvmOptions;
    this.home = Files.createDirectories(home);
    Files.writeString(
        home.resolve("config.yaml"),
        """
        jobmanager.rpc.address: 127.0.0.1
        jobmanager.rpc.port: %d
        jobmanager.bind-host: 127.0.0.1
        rest.address: 127.0.0.1
        rest.bind-address: 127.0.0.1
        rest.port: %d
        taskmanager.host: 127.0.0.1
        taskmanager.bind-host: 127.0.0.1
        taskmanager.numberOfTaskSlots: %4$d
        taskmanager.cpu.cores: 1
        taskmanager.memory.task.heap.size: 512m
        taskmanager.memory.task.off-heap.size: 64m
        taskmanager.memory.managed.size: 128m
        taskmanager.memory.network.min: 64m
        taskmanager.memory.network.max: 64m
        taskmanager.memory.framework.heap.size: 128m
        taskmanager.memory.framework.off-heap.size: 128m
        taskmanager.memory.jvm-metaspace.size: 256m
        taskmanager.memory.jvm-overhead.min: 192m
        taskmanager.memory.jvm-overhead.max: 192m
        heartbeat.interval: 1s
        io.tmp.dirs: %3$s
        web.tmpdir: %3$s
        user.artifacts.base-dir: %3$s/artifacts
        execution.checkpointing.dir: file:%3$s/checkpoints
        execution.checkpointing.savepoint-dir: file:%3$s/savepoints
        """
            .formatted(Child.freePort(), Child.freePort(), home, slots));
  }

  /** Starts one of Flink's programs, which runs until the cluster is closed. */
  public Child start(Object... arguments) throws IOException {
    Child child =
        new Child(
            home,
            Map.of("FLINK_CONF_DIR", home.toString(), "FLINK_JVM_OPTIONS", jvmOptions),
            Stream.concat(Stream.of(FLINK), Stream.of(arguments)).toArray());
    processes.add(child);
    return child;
  }

  /** Submits the job jar with {@code flink run}, and returns the job's id. */
  public String run(List<String> flinkOptions, List<String> jobOptions) throws Exception {
    String output = start("run", "--detached", flinkOptions, JOB_JAR, jobOptions).awaitExit(0);
    return find("submitted with JobID (\\w+)", output);
  }

  /** Stops a job with {@code flink stop}, and returns its savepoint. */
  String stop(String job) throws Exception {
    return find("Savepoint completed. Path: (\\S+)", start("stop", job).awaitExit(0));
  }

  @Override
  public void close() {
    processes.forEach(Child::kill);
  }

  private static String find(String pattern, String output) {
    Matcher found = Pattern.compile(pattern).matcher(output);
    if (!found.find()) {
      throw new AssertionError("expected " + pattern + " in:\n" + output);
    }
    return found.group(1);
  }
}
