package dev.riftwatch.flink.analysis;

import dev.riftwatch.flink.chunk.ChunkReader;
import dev.riftwatch.flink.chunk.ChunkStore.Bucket;
import dev.riftwatch.graph.LiveGraph;
import dev.riftwatch.graph.Workers;
import java.util.List;

/** Stages chunks on a graph. Most of the work is looking up names, which the workers share. */
final class ChunkStager {
  private static final int BLOCK_NAMES = 256;
  private static final int BYTES_AT_ONCE = 8 << 20;

  /** Fewer bytes than this take no longer than waking a thread. */
  private static final int WORTH_THREADS = 128 << 10;

  private final Workers workers;

  ChunkStager(Workers workers) {
    this.workers = workers;
  }

  void add(Bucket chunks, LiveGraph graph) throws Exception {
    stage(chunks, graph, false);
  }

  void undo(Bucket chunks, LiveGraph graph) throws Exception {
    stage(chunks, graph, true);
  }

  private void stage(Bucket bucket, LiveGraph graph, boolean undo) throws Exception {
    Workers used = bucket.bytes() < WORTH_THREADS ? Workers.SERIAL : workers;
    bucket.forEachBatch(
        BYTES_AT_ONCE,
        chunks -> {
          LiveGraph.Lookup lookup = graph.lookup();
          List<int[]> handles = used.map(chunks, (worker, chunk) -> knownHandles(chunk, lookup));
          for (int chunk = 0; chunk < chunks.size(); chunk++) {
            stage(chunks.get(chunk), handles.get(chunk), graph, undo);
          }
        });
  }

  private static void stage(byte[] chunk, int[] known, LiveGraph graph, boolean undo) {
    ChunkReader entry = new ChunkReader(chunk);
    for (int name = 0; entry.next(); name += 2) {
      int source =
          known[name] >= 0
              ? known[name]
              : graph.handle(chunk, entry.sourceFrom(), entry.sourceTo());
      int target =
          known[name + 1] >= 0
              ? known[name + 1]
              : graph.handle(chunk, entry.targetFrom(), entry.targetTo());
      if (undo) {
        graph.undo(source, target, entry.weight());
      } else {
        graph.add(source, target, entry.weight());
      }
    }
  }

  /** Each entry's source and then its target. */
  private static int[] knownHandles(byte[] chunk, LiveGraph.Lookup lookup) {
    ChunkReader entry = new ChunkReader(chunk);
    int[] handles = new int[2 * entry.entries()];
    int[] block = new int[Math.min(BLOCK_NAMES, handles.length)];
    int[] bounds = new int[2 * block.length];
    for (int done = 0; done < handles.length; done += block.length) {
      int next = 0;
      while (next < bounds.length && entry.next()) {
        bounds[next++] = entry.sourceFrom();
        bounds[next++] = entry.sourceTo();
        bounds[next++] = entry.targetFrom();
        bounds[next++] = entry.targetTo();
      }
      lookup.find(chunk, bounds, next / 2, block);
      System.arraycopy(block, 0, handles, done, next / 2);
    }
    return handles;
  }
}
