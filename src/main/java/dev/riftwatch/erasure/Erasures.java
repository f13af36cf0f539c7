package dev.riftwatch.erasure;

import dev.riftwatch.event.Op;
import dev.riftwatch.event.RowVersion;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Erasing ops, as a test of whether they erase an entry. */
public final class Erasures {
  /** What an op is aimed at. Stored by position, so new ones go last. */
  public enum Aim {
    /** A directed pair's events. */
    PAIR,
    /** A node's events. */
    NODE,
    /** Those events of a directed pair that are not a database's rows. */
    PLAIN_PAIR,
    /** A database's rows, by their pair, their identity or both. */
    ROW
  }

  /** How far an op reaches: up to its time or, among rows, to its place in the log. */
  public record Cutoff(long time, @Nullable RowVersion version) {
    static Cutoff at(EncodedEvent entry) {
      return new Cutoff(entry.time(), entry.version());
    }

    boolean covers(Cutoff other) {
      return (version == null || other.version == null)
          ? other.time <= time
          : other.version.precedes(version);
    }
  }

  /** The furthest cutoff for each key, which is a range of bytes. */
  public interface Cutoffs {
    void put(Aim aim, byte[] bytes, int from, int to, Cutoff cutoff);

    @Nullable Cutoff get(Aim aim, byte[] bytes, int from, int to);
  }

  private static final byte[] NO_PAIR = new byte[2 * Short.BYTES];

  private final Cutoffs cutoffs;

  public Erasures(Cutoffs cutoffs) {
    this.cutoffs = cutoffs;
  }

  /** Takes note of an op. */
  public void add(EncodedEvent op) {
    byte[] bytes = op.bytes();
    Cutoff byTime = new Cutoff(op.time(), null);
    RowVersion version = op.version();
    if (op.op() == Op.REMOVE_NODE) {
      raise(Aim.NODE, bytes, op.sourceFrom(), op.sourceTo(), byTime);
    } else if (version != null && op.op() == Op.RETRACT) {
      byte[] row = rowKey(op.pair(), version.row());
      raise(Aim.ROW, row, 0, row.length, Cutoff.at(op));
      raise(Aim.PLAIN_PAIR, bytes, op.pairFrom(), op.pairTo(), byTime);
    } else {
      raise(Aim.PAIR, bytes, op.pairFrom(), op.pairTo(), byTime);
    }
    if (op.op() == Op.REMOVE) {
      byte[] reversed = op.reversedPair();
      raise(Aim.PAIR, reversed, 0, reversed.length, byTime);
    }
  }

  public boolean erases(EncodedEvent entry) {
    RowVersion version = entry.version();
    return covers(Aim.PAIR, entry, entry.pairFrom(), entry.pairTo())
        || covers(Aim.NODE, entry, entry.sourceFrom(), entry.sourceTo())
        || covers(Aim.NODE, entry, entry.targetFrom(), entry.targetTo())
        || (version == null
            ? covers(Aim.PLAIN_PAIR, entry, entry.pairFrom(), entry.pairTo())
            : deletes(entry, version.row()));
  }

  private boolean deletes(EncodedEvent entry, long row) {
    byte[] pair = entry.pair();
    return coversRow(entry, rowKey(pair, RowVersion.ANY_ROW))
        || (row != RowVersion.ANY_ROW
            && (coversRow(entry, rowKey(pair, row)) || coversRow(entry, rowKey(NO_PAIR, row))));
  }

  private boolean covers(Aim aim, EncodedEvent entry, int from, int to) {
    Cutoff cutoff = cutoffs.get(aim, entry.bytes(), from, to);
    return cutoff != null && cutoff.covers(Cutoff.at(entry));
  }

  private boolean coversRow(EncodedEvent entry, byte[] key) {
    Cutoff cutoff = cutoffs.get(Aim.ROW, key, 0, key.length);
    return cutoff != null && cutoff.covers(Cutoff.at(entry));
  }

  private void raise(Aim aim, byte[] bytes, int from, int to, Cutoff cutoff) {
    Cutoff known = cutoffs.get(aim, bytes, from, to);
    if (known == null || cutoff.covers(known)) {
      cutoffs.put(aim, bytes, from, to, cutoff);
    }
  }

  private static byte[] rowKey(byte[] pair, long row) {
    return ByteBuffer.allocate(pair.length + Long.BYTES).put(pair).putLong(row).array();
  }
}
