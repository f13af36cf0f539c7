package dev.riftwatch.flink.chunk;

import dev.riftwatch.event.RowVersion;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.function.IntConsumer;

/** What entries are looked up by. An op shares a hash of its key with each entry that it erases. */
enum SearchKey {
  /** Both ends, in either order, and the identity of a database's row. */
  PAIR(0) {
    @Override
    void forEachHash(ChunkReader entry, IntConsumer action) {
      action.accept((int) (source(entry) + target(entry)));
      RowVersion version = entry.version();
      if (version != null && version.row() != RowVersion.ANY_ROW) {
        action.accept((int) HashCommon.murmurHash3(version.row()));
      }
    }
  },

  /** Each end. */
  NODE(1) {
    @Override
    void forEachHash(ChunkReader entry, IntConsumer action) {
      action.accept((int) source(entry));
      action.accept((int) target(entry));
    }
  };

  /** Its stored form. Indexes are stored, so the hashes are fixed too. */
  final int code;

  SearchKey(int code) {
    this.code = code;
  }

  abstract void forEachHash(ChunkReader entry, IntConsumer action);

  private static long source(ChunkReader entry) {
    return Fingerprint.of(entry.bytes(), entry.sourceFrom(), entry.sourceTo());
  }

  private static long target(ChunkReader entry) {
    return Fingerprint.of(entry.bytes(), entry.targetFrom(), entry.targetTo());
  }
}
