package dev.riftwatch.bench;

import dev.riftwatch.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Processor time, as Linux counts it. Other work on the machine changes it little. */
final class ProcessorTime {
  private static final double TICKS_A_SECOND = 100;

  // Places among the fields of a stat file that follow the name.
  private static final int OWN = 11;
  private static final int ENDED_CHILDREN = 13;

  record OfThread(String name, double seconds) {}

  private ProcessorTime() {}

  /** Runs a program to its end, and returns its seconds. */
  static double of(Callable<Child> program) throws Exception {
    Path self = Path.of("/proc/self/stat");
    double before = seconds(Files.readString(self), ENDED_CHILDREN);
    program.call().awaitExit(0, Duration.ofDays(1));
    return seconds(Files.readString(self), ENDED_CHILDREN) - before;
  }

  static double soFar(Child running) throws IOException {
    return seconds(Files.readString(Path.of("/proc/" + running.pid(), "stat")), OWN);
  }

  /** A name has only its first 15 characters. */
  static List<OfThread> byThread(Child running) throws IOException {
    List<OfThread> threads = new ArrayList<>();
    try (Stream<Path> tasks = Files.list(Path.of("/proc/" + running.pid(), "task"))) {
      for (Path task : tasks.toList()) {
        try {
          String stat = Files.readString(task.resolve("stat"));
          String name = stat.substring(stat.indexOf('(') + 1, stat.lastIndexOf(')'));
          threads.add(new OfThread(name, seconds(stat, OWN)));
        } catch (IOException ended) {
          // The thread has ended since it was listed.
        }
      }
    }
    return threads;
  }

  private static double seconds(String stat, int user) {
    String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
    return (Long.parseLong(fields[user]) + Long.parseLong(fields[user + 1])) / TICKS_A_SECOND;
  }
}
