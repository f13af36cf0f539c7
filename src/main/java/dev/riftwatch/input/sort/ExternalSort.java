package dev.riftwatch.input.sort;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import dev.riftwatch.event.EdgeEvent;
import dev.riftwatch.event.UserException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;

/**
 * A stable merge sort of events by time. Chunks are sorted in memory and appended to one temporary
 * file. A chunk that follows on from the one before extends its run, so sorted input is one run.
 * Lucene's OfflineSorter took ten times as long over two million shuffled events.
 */
public final class ExternalSort implements Iterable<EdgeEvent>, AutoCloseable {
  private static final Comparator<EdgeEvent> BY_TIME = Comparator.comparingLong(EdgeEvent::time);

  /** What an event takes of the heap, besides the characters of its ids. */
  private static final int EVENT_BYTES = 150;

  private static final int BLOCK_EVENTS = 512;

  /** The part of a run that is read at once. */
  private record Block(long position, int bytes, int events) {}

  private final FileChannel file =
      onDisk(
          () ->
              FileChannel.open(
                  Files.createTempFile("riftwatch-", ".events"), READ, WRITE, DELETE_ON_CLOSE));
  private final ByteBuffer encoded = ByteBuffer.allocate(BLOCK_EVENTS * EventCodec.MAX_BYTES);
  private final List<List<Block>> runs = new ArrayList<>();
  private final List<EdgeEvent> chunk = new ArrayList<>();
  private final int chunkBytes;
  private long heldBytes;
  private long lastTime;

  public ExternalSort(int chunkBytes) {
    this.chunkBytes = chunkBytes;
  }

  public void add(EdgeEvent event) {
    chunk.add(event);
    heldBytes +=
        EVENT_BYTES + event.graph().length() + event.source().length() + event.target().length();
    if (heldBytes >= chunkBytes) {
      flush();
    }
  }

  /** Writes out the events that are held in memory. Call it after the last. */
  public void flush() {
    chunk.sort(BY_TIME);
    for (List<EdgeEvent> events : Lists.partition(chunk, BLOCK_EVENTS)) {
      if (runs.isEmpty() || events.get(0).time() < lastTime) {
        runs.add(new ArrayList<>());
      }
      runs.get(runs.size() - 1).add(onDisk(() -> write(events)));
      lastTime = events.get(events.size() - 1).time();
    }
    chunk.clear();
    heldBytes = 0;
  }

  @Override
  public Iterator<EdgeEvent> iterator() {
    var sorted =
        runs.stream().map(run -> Iterators.concat(Iterators.transform(run.iterator(), this::read)));
    return Iterators.mergeSorted(sorted.toList(), BY_TIME);
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(file);
  }

  private Block write(List<EdgeEvent> events) throws IOException {
    encoded.clear();
    events.forEach(event -> EventCodec.write(event, encoded));
    Block block = new Block(file.position(), encoded.position(), events.size());
    Channels.newOutputStream(file).write(encoded.array(), encoded.arrayOffset(), block.bytes);
    return block;
  }

  private Iterator<EdgeEvent> read(Block block) {
    ByteBuffer bytes = ByteBuffer.allocate(block.bytes);
    while (bytes.hasRemaining()
        && onDisk(() -> file.read(bytes, block.position + bytes.position())) > 0) {}
    bytes.flip();
    return Stream.generate(() -> EventCodec.read(bytes)).limit(block.events).iterator();
  }

  private static <T> T onDisk(IOSupplier<T> access) {
    try {
      return access.get();
    } catch (ClosedByInterruptException e) {
      throw new CancellationException();
    } catch (IOException e) {
      throw new UserException(
          "cannot use a temporary file in %s (%s): make room, or set JAVA_OPTS=-Djava.io.tmpdir=DIR"
              .formatted(System.getProperty("java.io.tmpdir"), e.getMessage()),
          e);
    }
  }
}
