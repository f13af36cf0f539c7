package dev.riftwatch.flink.analysis;

import dev.riftwatch.event.Op;
import dev.riftwatch.flink.chunk.ChunkReader;
import dev.riftwatch.flink.chunk.ChunkStore.Bucket;
import dev.riftwatch.flink.chunk.ChunkWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Those of a window's chunks that name removed nodes, and change no weight. */
record Removals(List<byte[]> chunks) {
  static Removals takeFrom(Bucket due) throws Exception {
    List<byte[]> chunks = new ArrayList<>();
    due.edit(
        chunk -> {
          ChunkReader first = new ChunkReader(chunk);
          if (!first.next() || first.op() != Op.REMOVE_NODE) {
            return chunk;
          }
          chunks.add(chunk);
          return new ChunkWriter(first.pane()).take();
        });
    return new Removals(chunks);
  }

  void putBack(Bucket due) throws Exception {
    for (byte[] chunk : chunks) {
      due.add(chunk);
    }
  }

  boolean isEmpty() {
    return chunks.isEmpty();
  }

  List<String> nodes() {
    List<String> nodes = new ArrayList<>();
    forEach(op -> nodes.add(op.source()));
    return nodes;
  }

  void forEach(Consumer<ChunkReader> action) {
    for (byte[] chunk : chunks) {
      for (ChunkReader op = new ChunkReader(chunk); op.next(); ) {
        action.accept(op);
      }
    }
  }
}
