package dev.riftwatch.flink.kafka.source;

import dev.riftwatch.state.Bytes;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.kafka.common.Uuid;

/** A reader's place in a partition, with the log that it is a place in. */
final class MarkedSplit extends KafkaPartitionSplit {
  final LogMark mark;

  MarkedSplit(KafkaPartitionSplit split, LogMark mark) {
    super(
        split.getTopicPartition(),
        split.getStartingOffset(),
        split.getStoppingOffset().orElse(NO_STOPPING_OFFSET));
    this.mark = mark;
  }

  /** Stores the mark, if there is one, after the connector's own form of the split. */
  record Serializer(SimpleVersionedSerializer<KafkaPartitionSplit> plain)
      implements SimpleVersionedSerializer<KafkaPartitionSplit> {
    /** Lower versions are the connector's. */
    private static final int VERSION = 1_000;

    @Override
    public int getVersion() {
      return VERSION;
    }

    @Override
    public byte[] serialize(KafkaPartitionSplit split) throws IOException {
      return Bytes.of(out -> write(split, out));
    }

    private void write(KafkaPartitionSplit split, DataOutput out) throws IOException {
      byte[] own = plain.serialize(split);
      out.writeInt(plain.getVersion());
      out.writeInt(own.length);
      out.write(own);
      if (split instanceof MarkedSplit marked) {
        out.writeUTF(marked.mark.clusterId());
        out.writeUTF(marked.mark.topicId().toString());
        out.writeInt(marked.mark.leaderEpoch());
      }
    }

    @Override
    public KafkaPartitionSplit deserialize(int version, byte[] bytes) throws IOException {
      if (version != VERSION) {
        return plain.deserialize(version, bytes);
      }
      DataInputStream in = Bytes.reader(bytes);
      KafkaPartitionSplit split = plain.deserialize(in.readInt(), in.readNBytes(in.readInt()));
      return in.available() == 0
          ? split
          : new MarkedSplit(
              split, new LogMark(in.readUTF(), Uuid.fromString(in.readUTF()), in.readInt()));
    }
  }
}
