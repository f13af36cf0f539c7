package dev.riftwatch.flink.message;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.flink.runtime.state.SnappyStreamCompressionDecorator;
import org.apache.flink.runtime.state.StreamCompressionDecorator;
import org.jspecify.annotations.Nullable;

/**
 * What is known of some compressed messages, such as those of one Kafka transaction in a
 * checkpoint.
 *
 * @param lastSentAt the clock's time when the last one was sent
 */
public record CompressedMessages(Message last, long size, long lastSentAt) {
  private static final int VERSION = 1;
  private static final StreamCompressionDecorator SNAPPY =
      SnappyStreamCompressionDecorator.INSTANCE;

  /** Passes on the messages one at a time, since together they may not fit in the heap. */
  public static CompressedMessages read(byte[] bytes, Consumer<Message> each) throws IOException {
    var raw = SNAPPY.decorateWithCompression(new ByteArrayInputStream(bytes));
    try (DataInputStream in = new DataInputStream(new BufferedInputStream(raw))) {
      if (in.readInt() != VERSION) {
        throw new IOException("this state was written by a later version of riftwatch");
      }
      Message last = null;
      long size = 0;
      while (in.readBoolean()) {
        Message.Kind kind = Message.Kind.valueOf(in.readUTF());
        String type = in.readUTF();
        String graph = in.readUTF();
        long windowEnd = in.readLong();
        String id = in.readUTF();
        byte[] key = in.readBoolean() ? in.readNBytes(in.readInt()) : null;
        last = new Message(kind, type, graph, windowEnd, id, key, in.readNBytes(in.readInt()));
        each.accept(last);
        size++;
      }
      return new CompressedMessages(Objects.requireNonNull(last), size, in.readLong());
    }
  }

  /** Compresses messages as they come. */
  public static final class Compressor {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final DataOutputStream out;
    private final long firstSentAt;
    private long lastSentAt;

    public Compressor(long now) throws IOException {
      firstSentAt = now;
      out = new DataOutputStream(new BufferedOutputStream(SNAPPY.decorateWithCompression(bytes)));
      out.writeInt(VERSION);
    }

    public long firstSentAt() {
      return firstSentAt;
    }

    public void add(Message message, long now) throws IOException {
      lastSentAt = now;
      out.writeBoolean(true);
      out.writeUTF(message.kind().name());
      out.writeUTF(message.type());
      out.writeUTF(message.graph());
      out.writeLong(message.windowEnd());
      out.writeUTF(message.id());
      out.writeBoolean(message.key() != null);
      write(message.key());
      write(message.json());
    }

    public byte[] finish() throws IOException {
      out.writeBoolean(false);
      out.writeLong(lastSentAt);
      out.close();
      return bytes.toByteArray();
    }

    private void write(byte @Nullable [] field) throws IOException {
      if (field != null) {
        out.writeInt(field.length);
        out.write(field);
      }
    }
  }
}
