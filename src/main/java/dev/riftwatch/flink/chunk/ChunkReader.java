package dev.riftwatch.flink.chunk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.riftwatch.erasure.EncodedEvent;
import dev.riftwatch.event.EdgeEvent;
import dev.riftwatch.event.Op;
import dev.riftwatch.event.RowVersion;
import dev.riftwatch.graph.Weight;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over the entries that a {@link ChunkWriter} packed. Names are not copied: they are
 * ranges of {@link #bytes}.
 */
public final class ChunkReader implements EncodedEvent {
  private final byte[] chunk;
  private final ByteBuffer buffer;
  private int flags;
  private int pairFrom;
  private int sourceTo;
  private int pairTo;

  /** A cursor before the first entry. */
  public ChunkReader(byte[] chunk) {
    if (chunk[0] > ChunkWriter.VERSION) {
      throw new IllegalStateException("this state was written by a later version of riftwatch");
    }
    this.chunk = chunk;
    this.buffer = ByteBuffer.wrap(chunk).position(ChunkWriter.HEADER_BYTES);
  }

  public long pane() {
    return buffer.getLong(ChunkWriter.PANE_AT);
  }

  public int entries() {
    return buffer.getInt(ChunkWriter.ENTRIES_AT);
  }

  /** Moves to the next entry, if there is one. */
  public boolean next() {
    if (!buffer.hasRemaining()) {
      return false;
    }
    flags = buffer.get();
    pairFrom = buffer.position();
    sourceTo = sourceFrom() + buffer.getShort(pairFrom);
    pairTo = targetFrom() + buffer.getShort(sourceTo);
    int weightWords = Integer.bitCount(flags & (ChunkWriter.HAS_LOW | ChunkWriter.HAS_HIGH));
    buffer.position(
        pairTo + Long.BYTES * (1 + weightWords) + (isRow() ? ChunkWriter.ROW_BYTES : 0));
    return true;
  }

  @Override
  public Op op() {
    return ChunkWriter.OPS[flags & ChunkWriter.OP_BITS];
  }

  /** The event's time; for a sum of events, the latest. */
  @Override
  public long time() {
    return buffer.getLong(pairTo);
  }

  public Weight weight() {
    if ((flags & ChunkWriter.HAS_LOW) == 0) {
      return Weight.ONE;
    }
    long low = buffer.getLong(pairTo + Long.BYTES);
    boolean hasHigh = (flags & ChunkWriter.HAS_HIGH) != 0;
    return new Weight(hasHigh ? buffer.getLong(pairTo + 2 * Long.BYTES) : low >> 63, low);
  }

  /** Whether the entry is a change to a database's row. */
  public boolean isRow() {
    return (flags & ChunkWriter.HAS_ROW) != 0;
  }

  @Override
  public @Nullable RowVersion version() {
    if (!isRow()) {
      return null;
    }
    ByteBuffer row = buffer.duplicate().position(entryTo() - ChunkWriter.ROW_BYTES);
    return new RowVersion(row.getLong(), row.getLong(), false, row.getLong(), row.getLong());
  }

  int entryTo() {
    return buffer.position();
  }

  @Override
  public byte[] bytes() {
    return chunk;
  }

  @Override
  public int pairFrom() {
    return pairFrom;
  }

  @Override
  public int pairTo() {
    return pairTo;
  }

  public String source() {
    return new String(chunk, sourceFrom(), sourceTo - sourceFrom(), UTF_8);
  }

  public String target() {
    return new String(chunk, targetFrom(), pairTo - targetFrom(), UTF_8);
  }

  /** The entry as an event of this graph. */
  public EdgeEvent event(String graph) {
    return new EdgeEvent(graph, op(), source(), target(), time(), weight().toDouble(), version());
  }

  @Override
  public int sourceTo() {
    return sourceTo;
  }
}
