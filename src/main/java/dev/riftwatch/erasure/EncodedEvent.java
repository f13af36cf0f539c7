package dev.riftwatch.erasure;

import dev.riftwatch.event.Op;
import dev.riftwatch.event.RowVersion;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An event whose names are ranges of a byte array, so that it is tested without being decoded. Its
 * pair is the source and then the target, each in UTF-8 after two bytes of length.
 */
public interface EncodedEvent {
  Op op();

  long time();

  /** Null unless it is a change to a database's row. */
  @Nullable RowVersion version();

  byte[] bytes();

  /** Where the directed pair starts. Equal pairs have equal bytes. */
  int pairFrom();

  int sourceTo();

  int pairTo();

  default int sourceFrom() {
    return pairFrom() + Short.BYTES;
  }

  default int targetFrom() {
    return sourceTo() + Short.BYTES;
  }

  default int targetTo() {
    return pairTo();
  }

  /** A copy of the directed pair's range. */
  default byte[] pair() {
    return Arrays.copyOfRange(bytes(), pairFrom(), pairTo());
  }

  /** The pair from target to source. */
  default byte[] reversedPair() {
    return ByteBuffer.allocate(pairTo() - pairFrom())
        .put(bytes(), sourceTo(), pairTo() - sourceTo())
        .put(bytes(), pairFrom(), sourceTo() - pairFrom())
        .array();
  }

  /** An event of its own, from names in UTF-8. */
  static EncodedEvent of(
      Op op, byte[] source, byte[] target, long time, @Nullable RowVersion version) {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Alone(
        Op op,
        long time,
        @Nullable RowVersion version,
        byte[] bytes,
        int pairFrom,
        int sourceTo,
        int pairTo)
        implements EncodedEvent {}

    ByteBuffer pair = ByteBuffer.allocate(2 * Short.BYTES + source.length + target.length);
    pair.putShort((short) source.length).put(source).putShort((short) target.length).put(target);
    return new Alone(
        op, time, version, pair.array(), 0, Short.BYTES + source.length, pair.capacity());
  }
}
