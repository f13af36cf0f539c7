package dev.riftwatch.flink.admission;

import dev.riftwatch.event.Origin;
import dev.riftwatch.state.Bytes;
import it.unimi.dsi.fastutil.io.FastByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.function.Failable;

/**
 * The Kafka records that a batch's events came from, packed, since they are unpacked only if they
 * prove late. An offset that is a short step from the one before takes two bytes.
 */
public final class Origins {
  /** In place of a step: a topic, a partition and an offset follow. */
  private static final int NEW_PLACE = 0;

  private static final int LONGEST_STEP = 0xFFFF;

  private final FastByteArrayOutputStream packed = new FastByteArrayOutputStream(Long.BYTES);
  private String topic = "";
  private int partition;
  private long offset;
  private int count;

  Origins() {}

  public static List<Origin> of(Batch batch) throws IOException {
    List<Origin> origins = new ArrayList<>();
    Origin.Message last = new Origin.Message("", 0, 0);
    for (DataInputStream in = Bytes.reader(batch.origins()); in.available() > 0; ) {
      int step = in.readUnsignedShort();
      last =
          step == NEW_PLACE
              ? new Origin.Message(in.readUTF(), in.readInt(), in.readLong())
              : new Origin.Message(last.topic(), last.partition(), last.offset() + step);
      origins.add(last);
    }
    return origins;
  }

  public void add(String fromTopic, int fromPartition, long at) {
    long step = at - offset;
    offset = at;
    if (count++ > 0
        && step > 0
        && step <= LONGEST_STEP
        && fromPartition == partition
        && fromTopic.equals(topic)) {
      packed.write((int) step >> Byte.SIZE);
      packed.write((int) step);
      return;
    }
    topic = fromTopic;
    partition = fromPartition;
    Failable.run(this::writePlace);
  }

  int count() {
    return count;
  }

  byte[] take() {
    byte[] all = Arrays.copyOf(packed.array, packed.length);
    packed.reset();
    count = 0;
    return all;
  }

  private void writePlace() throws IOException {
    DataOutput out = new DataOutputStream(packed);
    out.writeShort(NEW_PLACE);
    out.writeUTF(topic);
    out.writeInt(partition);
    out.writeLong(offset);
  }
}
