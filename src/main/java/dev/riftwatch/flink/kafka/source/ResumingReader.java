package dev.riftwatch.flink.kafka.source;

import dev.riftwatch.event.UserException;
import dev.riftwatch.flink.internal.Jobs;
import dev.riftwatch.kafka.KafkaConnection;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.commons.lang3.function.Failable;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.util.function.ThrowingRunnable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The connector's reader, but started where each partition's {@link Resumption} says. */
final class ResumingReader implements SourceReader<RawMessage, KafkaPartitionSplit> {
  private static final Logger LOG = LoggerFactory.getLogger(ResumingReader.class);

  private final SourceReader<RawMessage, KafkaPartitionSplit> reader;
  private final MarkingDeserializer marks;
  private final KafkaConnection kafka;
  private final Queue<RawMessage> rewinds = new ArrayDeque<>();

  /** Wraps a reader that deserializes with these marks. */
  ResumingReader(
      SourceReader<RawMessage, KafkaPartitionSplit> reader,
      MarkingDeserializer marks,
      KafkaConnection kafka) {
    this.reader = reader;
    this.marks = marks;
    this.kafka = kafka;
  }

  @Override
  public void addSplits(List<KafkaPartitionSplit> splits) {
    List<Resumption> resumptions = Failable.get(() -> Resumption.of(splits, kafka));
    reader.addSplits(
        IntStream.range(0, splits.size())
            .mapToObj(i -> resume(splits.get(i), resumptions.get(i)))
            .toList());
  }

  @Override
  public InputStatus pollNext(ReaderOutput<RawMessage> output) throws Exception {
    RawMessage rewind = rewinds.poll();
    if (rewind == null) {
      return reader.pollNext(output);
    }
    output.collect(rewind);
    return InputStatus.MORE_AVAILABLE;
  }

  @Override
  public CompletableFuture<Void> isAvailable() {
    return rewinds.isEmpty() ? reader.isAvailable() : CompletableFuture.completedFuture(null);
  }

  @Override
  public List<KafkaPartitionSplit> snapshotState(long checkpointId) {
    return reader.snapshotState(checkpointId).stream()
        .<KafkaPartitionSplit>map(
            split -> new MarkedSplit(split, marks.markOf(split.getTopicPartition())))
        .toList();
  }

  @Override
  public void start() {
    reader.start();
  }

  @Override
  public void notifyNoMoreSplits() {
    reader.notifyNoMoreSplits();
  }

  @Override
  public void notifyCheckpointComplete(long checkpointId) throws Exception {
    reader.notifyCheckpointComplete(checkpointId);
  }

  @Override
  public void close() {
    ThrowingRunnable.unchecked(reader::close).run();
  }

  private KafkaPartitionSplit resume(KafkaPartitionSplit split, Resumption from) {
    marks.startAt(from.partition(), from.mark(), from.offset());
    String rewind = from.rewind();
    if (rewind == null) {
      return split;
    }
    if (split.getStoppingOffset().isPresent()) {
      throw Jobs.fatal(
          new UserException(
              "the backfill cannot go on, because %s was truncated or created again since it began: start it afresh"
                  .formatted(from.partition())));
    }
    LOG.error("The input was rewritten: {}", rewind);
    rewinds.add(
        new RawMessage(split.getTopic(), split.getPartition(), 0, from.offset(), -1, null, rewind));
    return new KafkaPartitionSplit(from.partition(), from.offset());
  }
}
