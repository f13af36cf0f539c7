package dev.riftwatch.flink.window;

import dev.riftwatch.erasure.Erasures;
import dev.riftwatch.erasure.Erasures.Aim;
import dev.riftwatch.erasure.Erasures.Cutoff;
import dev.riftwatch.event.RowVersion;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import org.apache.commons.lang3.function.Failable;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.jspecify.annotations.Nullable;

/**
 * The cutoffs of earlier slides, in the current key's state, for the events that arrive after the
 * op that erases them. Keys are stored as digests, so a removed member's name is not.
 */
final class StoredCutoffs implements Erasures.Cutoffs {
  /** By key: the slide in which it was last raised, the time, and then any version. */
  private final MapState<Tuple2<Long, Long>, long[]> cutoffs;

  /** By slide, the keys that were raised in it, two numbers each. */
  private final MapState<Long, long[]> keysBySlide;

  private final MessageDigest digest = MessageDigest.getInstance("SHA-256");
  private final LongArrayList raised = new LongArrayList();
  private long slide;

  StoredCutoffs(KeyedStateStore store) throws NoSuchAlgorithmException {
    var longs = PrimitiveArrayTypeInfo.LONG_PRIMITIVE_ARRAY_TYPE_INFO;
    cutoffs =
        store.getMapState(
            new MapStateDescriptor<>("cutoffs", Types.TUPLE(Types.LONG, Types.LONG), longs));
    keysBySlide = store.getMapState(new MapStateDescriptor<>("cutoff-keys", Types.LONG, longs));
  }

  boolean isEmpty() throws Exception {
    return cutoffs.isEmpty();
  }

  /** What is put from now on belongs to the slide with this end. */
  void beginSlide(long end) {
    slide = end;
    raised.clear();
  }

  /** Lets the slide's cutoffs be {@linkplain #expire expired}, and says whether it has any. */
  boolean indexSlide() throws Exception {
    if (!raised.isEmpty()) {
      keysBySlide.put(slide, raised.toLongArray());
    }
    return !raised.isEmpty();
  }

  /** Drops the cutoffs that were last raised in the slide with this end. */
  void expire(long end) throws Exception {
    long[] keys = keysBySlide.get(end);
    if (keys == null) {
      return;
    }
    for (int i = 0; i < keys.length; i += 2) {
      Tuple2<Long, Long> key = Tuple2.of(keys[i], keys[i + 1]);
      long[] stored = cutoffs.get(key);
      if (stored != null && stored[0] == end) {
        cutoffs.remove(key);
      }
    }
    keysBySlide.remove(end);
  }

  @Override
  public void put(Aim aim, byte[] bytes, int from, int to, Cutoff cutoff) {
    Tuple2<Long, Long> key = keyOf(aim, bytes, from, to);
    RowVersion version = cutoff.version();
    long[] stored =
        version == null
            ? new long[] {slide, cutoff.time()}
            : new long[] {
              slide, cutoff.time(), version.committedAt(), version.log(), version.offset()
            };
    Failable.run(() -> cutoffs.put(key, stored));
    raised.add(key.f0.longValue());
    raised.add(key.f1.longValue());
  }

  @Override
  public @Nullable Cutoff get(Aim aim, byte[] bytes, int from, int to) {
    long[] stored = Failable.get(() -> cutoffs.get(keyOf(aim, bytes, from, to)));
    if (stored == null) {
      return null;
    }
    return new Cutoff(
        stored[1],
        aim == Aim.ROW
            ? new RowVersion(RowVersion.ANY_ROW, stored[2], false, stored[3], stored[4])
            : null);
  }

  @SuppressWarnings("EnumOrdinal") // An aim's position is its stored form.
  private Tuple2<Long, Long> keyOf(Aim aim, byte[] bytes, int from, int to) {
    digest.update((byte) aim.ordinal());
    digest.update(bytes, from, to - from);
    ByteBuffer hash = ByteBuffer.wrap(digest.digest());
    return Tuple2.of(hash.getLong(), hash.getLong());
  }
}
