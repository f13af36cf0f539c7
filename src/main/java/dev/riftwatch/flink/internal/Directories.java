package dev.riftwatch.flink.internal;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.flink.util.FileUtils;

/** Folders that Flink works in. */
public final class Directories {
  private Directories() {}

  /** Deletes one if it exists, even while Flink's own cleaners are deleting from it. */
  public static void delete(Path directory) throws IOException {
    FileUtils.deleteDirectory(directory.toFile());
  }
}
