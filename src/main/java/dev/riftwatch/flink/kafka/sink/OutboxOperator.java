package dev.riftwatch.flink.kafka.sink;

import dev.riftwatch.flink.internal.OneInputOperator;
import dev.riftwatch.flink.message.CompressedMessages;
import dev.riftwatch.flink.message.Message;
import dev.riftwatch.kafka.KafkaConnection;
import dev.riftwatch.kafka.OutputTopics;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.function.Failable;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Addresses each message, and publishes again what an aborted transaction lost.
 *
 * <p>Flink's sink commits a checkpoint's transaction after the checkpoint completes. If the job is
 * down in between for longer than the transaction timeout, the broker aborts it and the sink only
 * logs that. So the checkpoint also holds the transaction's messages, and a restore looks for them
 * on the topic. This operator is chained to the sink, which has by then committed what it can.
 */
public final class OutboxOperator extends OneInputOperator<Message, AddressedMessage> {
  private static final long serialVersionUID = 1L;
  private static final Logger LOGGER = LoggerFactory.getLogger(OutboxOperator.class);

  /** The id of state that was saved before monitors had one. */
  private static final String FIRST_RELEASES = "0";

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Uncommitted(long checkpointId, long begunAt, byte[] messages) {}

  private final KafkaConnection kafka;
  private final OutputTopics topics;

  private transient String monitor;
  private transient PinnedPartitions partitions;
  private transient List<byte[]> restored;
  private transient List<Uncommitted> uncommitted;
  private transient CompressedMessages.@Nullable Compressor current;

  public OutboxOperator(KafkaConnection kafka, OutputTopics topics) {
    this.kafka = kafka;
    this.topics = topics;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    monitor = identify(context);
    partitions = new PinnedPartitions(context.getOperatorStateStore(), kafka, topics);
    uncommitted = new ArrayList<>();
    restored = OutboxState.read(context);
  }

  private static String identify(StateInitializationContext context) throws Exception {
    ListState<String> state =
        context
            .getOperatorStateStore()
            .getListState(new ListStateDescriptor<>("monitor", Types.STRING));
    if (!state.get().iterator().hasNext()) {
      state.add(
          context.isRestored() ? FIRST_RELEASES : Long.toHexString(new SecureRandom().nextLong()));
    }
    return state.get().iterator().next();
  }

  @Override
  public void open() throws Exception {
    CommittedOutput committed = new CommittedOutput(kafka, topics);
    committed.requireNoOtherThan(monitor);
    List<byte[]> lost = new ArrayList<>();
    long records = 0;
    for (byte[] bytes : restored) {
      CompressedMessages messages = CompressedMessages.read(bytes, message -> {});
      if (!committed.holds(messages)) {
        lost.add(bytes);
        records += messages.size();
      }
    }
    restored = List.of();
    if (!lost.isEmpty()) {
      LOGGER.warn("Publishing {} records again, because their transaction was aborted.", records);
    }
    for (byte[] bytes : lost) {
      CompressedMessages.read(bytes, Failable.asConsumer(this::process));
    }
  }

  @Override
  protected void process(Message message) throws IOException {
    long now = now();
    if (current == null) {
      current = new CompressedMessages.Compressor(now);
    }

    current.add(message, now);
    emit(new AddressedMessage(message, partitions.of(message), monitor));
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    if (current != null) {
      uncommitted.add(
          new Uncommitted(context.getCheckpointId(), current.firstSentAt(), current.finish()));
      current = null;
    }
    OutboxState.write(uncommitted.stream().map(Uncommitted::messages).toList(), context);
  }

  @Override
  public void notifyCheckpointComplete(long checkpointId) throws Exception {
    super.notifyCheckpointComplete(checkpointId);
    long now = now();
    for (Uncommitted done : uncommitted) {
      if (done.checkpointId <= checkpointId
          && now - done.begunAt >= KafkaSinks.transactionTimeoutMillis(kafka)) {
        // The machine slept, say. Only a restore finds out whether the commit was in time.
        throw new IOException("a transaction may have expired before its commit");
      }
    }
    uncommitted.removeIf(done -> done.checkpointId <= checkpointId);
  }
}
