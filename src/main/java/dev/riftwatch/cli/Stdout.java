package dev.riftwatch.cli;

import dev.riftwatch.event.UserException;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.apache.commons.io.output.ProxyOutputStream;

/** Standard output as bytes. Unlike {@code System.out}, it does not hide a failure to write. */
final class Stdout {
  /** Work that writes to a stream. */
  interface Printing {
    void writeTo(OutputStream out) throws IOException, InterruptedException;
  }

  /** Nobody reads any more, as after {@code | head}. That ends a command, and is no error. */
  static final class ClosedPipe extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private Stdout() {}

  static OutputStream open() {
    return open(true);
  }

  /** For a command that has files to write too, and so goes on when nobody reads. */
  static OutputStream openBesideFiles() {
    return open(false);
  }

  private static OutputStream open(boolean endsWithItsReader) {
    OutputStream checked =
        new ProxyOutputStream(new FileOutputStream(FileDescriptor.out)) {
          @Override
          protected void handleIOException(IOException e) {
            if (!"Broken pipe".equals(e.getMessage())) {
              throw new UserException("cannot write to standard output: " + e.getMessage(), e);
            }
            if (endsWithItsReader) {
              throw new ClosedPipe();
            }
          }
        };
    return new BufferedOutputStream(checked, 1 << 16);
  }

  static void write(Printing work) throws InterruptedException {
    try (OutputStream out = open()) {
      work.writeTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
