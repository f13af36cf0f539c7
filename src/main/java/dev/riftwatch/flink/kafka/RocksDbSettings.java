package dev.riftwatch.flink.kafka;

import java.util.Collection;
import java.util.List;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.state.rocksdb.RocksDBConfigurableOptions;
import org.apache.flink.state.rocksdb.RocksDBOptions;
import org.apache.flink.state.rocksdb.RocksDBOptionsFactory;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.CompactionStyle;
import org.rocksdb.CompressionType;
import org.rocksdb.DBOptions;
import org.rocksdb.InfoLogLevel;

/** What keeps RocksDB's files from piling up when it is checkpointed every second, for months. */
public class RocksDbSettings implements RocksDBOptionsFactory {
  private static final long serialVersionUID = 1L;

  /** Every checkpoint copies the manifest, which by default grows to a gigabyte. */
  private static final long MOST_MANIFEST_BYTES = 64 << 10;

  /** Most chunks are deleted within a few checkpoints, and need never be rewritten. */
  private static final int FILES_BEFORE_COMPACTION = 12;

  static Configuration defaults(boolean backfill) {
    return new Configuration()
        // Keys rise with time, so files never overlap, and level compaction would never merge them.
        .set(RocksDBConfigurableOptions.COMPACTION_STYLE, CompactionStyle.UNIVERSAL)
        .set(
            RocksDBConfigurableOptions.COMPRESSION_PER_LEVEL,
            List.of(CompressionType.LZ4_COMPRESSION))
        // Otherwise a lookup reads a whole chunk from each file that might have its key.
        .set(RocksDBConfigurableOptions.USE_BLOOM_FILTER, true)
        .set(RocksDBConfigurableOptions.LOG_LEVEL, InfoLogLevel.WARN_LEVEL)
        .set(
            RocksDBOptions.OPTIONS_FACTORY,
            (backfill ? ForBackfill.class : RocksDbSettings.class).getName());
  }

  @Override
  public DBOptions createDBOptions(DBOptions options, Collection<AutoCloseable> toClose) {
    return options.setMaxManifestFileSize(MOST_MANIFEST_BYTES);
  }

  @Override
  public ColumnFamilyOptions createColumnOptions(
      ColumnFamilyOptions options, Collection<AutoCloseable> toClose) {
    return options.setLevel0FileNumCompactionTrigger(FILES_BEFORE_COMPACTION);
  }

  /**
   * A backfill's input is written once and read once, and each compaction would rewrite all of it.
   */
  public static final class ForBackfill extends RocksDbSettings {
    private static final long serialVersionUID = 1L;

    private static final int FILES = 48;

    @Override
    public ColumnFamilyOptions createColumnOptions(
        ColumnFamilyOptions options, Collection<AutoCloseable> toClose) {
      return options
          .setLevel0FileNumCompactionTrigger(FILES)
          .setLevel0SlowdownWritesTrigger(2 * FILES)
          .setLevel0StopWritesTrigger(3 * FILES);
    }
  }
}
