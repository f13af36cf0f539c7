package dev.riftwatch.flink.local;

import dev.riftwatch.flink.internal.OneInputOperator;
import dev.riftwatch.flink.message.CompressedMessages;
import dev.riftwatch.flink.message.Message;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.flink.streaming.api.watermark.Watermark;

/**
 * Orders messages by window and then by graph, so that a replay's whole output is the same bytes at
 * any parallelism. It has no state, and is for jobs without checkpoints.
 */
public final class InOrderOperator extends OneInputOperator<Message, Message> {
  private static final long serialVersionUID = 1L;

  private transient NavigableMap<Long, SortedMap<String, Held>> byWindow;

  @Override
  public void open() {
    byWindow = new TreeMap<>();
  }

  @Override
  protected void process(Message message) throws IOException {
    byWindow
        .computeIfAbsent(message.windowEnd(), end -> new TreeMap<>())
        .computeIfAbsent(message.graph(), graph -> new Held())
        .add(message);
  }

  @Override
  public void processWatermark(Watermark mark) throws IOException {
    releaseThrough(mark.getTimestamp());
  }

  @Override
  public void finish() throws IOException {
    releaseThrough(Long.MAX_VALUE);
  }

  private void releaseThrough(long end) throws IOException {
    NavigableMap<Long, SortedMap<String, Held>> complete = byWindow.headMap(end, true);
    for (SortedMap<String, Held> window : complete.values()) {
      for (Held held : window.values()) {
        held.forEach(this::emit);
      }
    }
    complete.clear();
  }

  /** One graph's messages for one window. As objects, its moves would outweigh the graph. */
  private static final class Held {
    private static final int MOST_UNCOMPRESSED = 20_000;

    private final List<byte[]> compressed = new ArrayList<>();
    private final List<Message> latest = new ArrayList<>();

    void add(Message message) throws IOException {
      latest.add(message);
      if (latest.size() == MOST_UNCOMPRESSED) {
        CompressedMessages.Compressor messages = new CompressedMessages.Compressor(0);
        for (Message each : latest) {
          messages.add(each, 0);
        }
        compressed.add(messages.finish());
        latest.clear();
      }
    }

    void forEach(Consumer<Message> action) throws IOException {
      for (byte[] messages : compressed) {
        CompressedMessages.read(messages, action);
      }
      latest.forEach(action);
    }
  }
}
