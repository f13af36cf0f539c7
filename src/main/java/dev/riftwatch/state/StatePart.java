package dev.riftwatch.state;

import dev.riftwatch.event.UserException;
import it.unimi.dsi.fastutil.io.FastByteArrayOutputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One part of a {@link SavedState}. It has a version of its own, and is written only on change. */
public final class StatePart {
  /** Writes a part's content. */
  @FunctionalInterface
  public interface Writer {
    void write(DataOutput out) throws IOException;
  }

  /** Reads a part's content. */
  @FunctionalInterface
  public interface Reader<T> {
    T read(DataInput in) throws IOException;
  }

  /** Reads a part's content in any version up to the present one. */
  @FunctionalInterface
  public interface VersionedReader<T> {
    T read(DataInput in, int version) throws IOException;
  }

  private final String name;
  private final int version;

  /** What the store holds, as far as this object knows. */
  private byte @Nullable [] stored;

  /** A part that is written in this version of its layout. */
  public StatePart(String name, int version) {
    this.name = name;
    this.version = version;
  }

  /** Stores the content, unless the store already holds the same. */
  public void save(SavedState state, Writer writer) {
    FastByteArrayOutputStream buffer =
        new FastByteArrayOutputStream(stored == null ? 64 : stored.length);
    try (DataOutputStream out = new DataOutputStream(buffer)) {
      out.writeByte(version);
      writer.write(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    buffer.trim();
    if (!Arrays.equals(buffer.array, stored)) {
      state.put(name, buffer.array);
      stored = buffer.array;
    }
  }

  /** The content, if it was saved, of a part whose layout has never changed. */
  public <T> Optional<T> load(SavedState state, Reader<T> reader) {
    return loadAnyVersion(state, (in, found) -> reader.read(in));
  }

  /** The content, if the part was saved. */
  public <T> Optional<T> loadAnyVersion(SavedState state, VersionedReader<T> reader) {
    stored = state.get(name);
    if (stored == null) {
      return Optional.empty();
    }
    try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(stored))) {
      int found = in.readUnsignedByte();
      if (found > version) {
        throw new UserException(
            "the saved part '%s' has version %d, and this riftwatch reads up to %d: use the newer riftwatch that wrote it"
                .formatted(name, found, version));
      }
      return Optional.of(reader.read(in, found));
    } catch (IOException e) {
      throw new UncheckedIOException("the saved part '" + name + "' is damaged", e);
    }
  }

  public void remove(SavedState state) {
    state.remove(name);
    stored = null;
  }

  /** Writes the first {@code length} values for {@link #readInts}. */
  public static void writeInts(DataOutput out, int[] values, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * length);
    bytes.asIntBuffer().put(values, 0, length);
    out.writeInt(length);
    out.write(bytes.array());
  }

  public static int[] readInts(DataInput in) throws IOException {
    int[] values = new int[in.readInt()];
    byte[] bytes = new byte[Integer.BYTES * values.length];
    in.readFully(bytes);
    ByteBuffer.wrap(bytes).asIntBuffer().get(values);
    return values;
  }
}
