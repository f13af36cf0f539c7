package dev.riftwatch.kafka;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.riftwatch.event.Parameter;
import dev.riftwatch.event.UserException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps other processes out of a directory. The system lets go of it when this one dies. */
public final class DirectoryLock implements AutoCloseable {
  private final FileChannel file;

  private DirectoryLock(FileChannel file) {
    this.file = file;
  }

  /**
   * Creates the directory if need be, and locks it.
   *
   * @throws UserException if it is in use or cannot be written
   */
  public static DirectoryLock take(Path directory) {
    try {
      Path lock = Files.createDirectories(directory).resolve("riftwatch.lock");
      FileChannel file = FileChannel.open(lock, CREATE, WRITE);
      if (file.tryLock() == null) {
        file.close();
        throw new UserException(
            "another riftwatch is using %s: stop it, or give this one its own %s"
                .formatted(directory, Parameter.STATE_DIR));
      }
      return new DirectoryLock(file);
    } catch (IOException e) {
      throw new UserException(
          "cannot write to %s (%s): choose another %s".formatted(directory, e, Parameter.STATE_DIR),
          e);
    }
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
