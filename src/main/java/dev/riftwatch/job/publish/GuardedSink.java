package dev.riftwatch.job.publish;

import dev.riftwatch.event.UserException;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.apache.flink.api.connector.sink2.Committer;
import org.apache.flink.api.connector.sink2.Committer.CommitRequest;
import org.apache.flink.api.connector.sink2.CommitterInitContext;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.connector.kafka.sink.KafkaCommittable;
import org.apache.flink.connector.kafka.sink.KafkaWriterState;
import org.apache.flink.connector.kafka.sink.TwoPhaseCommittingStatefulSink;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.function.ThrowingRunnable;
import org.apache.kafka.common.errors.InvalidPidMappingException;

/**
 * Flink's Kafka sink, made safe to leave alone.
 *
 * <ul>
 *   <li>New state may not write to a topic that has results.
 *   <li>A transaction that the broker has forgotten, as it does after a week, no longer fails every
 *       restore: the {@link OutboxOperator} finds out what became of it.
 *   <li>Closing during an outage no longer takes the TaskManager down.
 * </ul>
 */
record GuardedSink(
    TwoPhaseCommittingStatefulSink<Message, KafkaWriterState, KafkaCommittable> sink,
    CommittedOutput output)
    implements TwoPhaseCommittingStatefulSink<Message, KafkaWriterState, KafkaCommittable> {

  @Override
  public PrecommittingStatefulSinkWriter<Message, KafkaWriterState, KafkaCommittable> createWriter(
      WriterInitContext context) throws IOException {
    return restoreWriter(context, List.of());
  }

  @Override
  public PrecommittingStatefulSinkWriter<Message, KafkaWriterState, KafkaCommittable> restoreWriter(
      WriterInitContext context, Collection<KafkaWriterState> state) throws IOException {
    // In an outage, fail here: a writer that fails to start leaves a thread behind each time.
    ThrowingRunnable.unchecked(output.kafka()::verified).run();
    try {
      // This comes first, because a new writer aborts the transactions of any that is running.
      if (state.isEmpty()) {
        output.requireEmpty();
      }
    } catch (UserException occupied) {
      throw new SuppressRestartsException(occupied);
    }
    return new QuietlyClosingWriter(sink.restoreWriter(context, state));
  }

  @Override
  public Committer<KafkaCommittable> createCommitter(CommitterInitContext context)
      throws IOException {
    return new Forgiving(sink.createCommitter(context));
  }

  @Override
  public SimpleVersionedSerializer<KafkaCommittable> getCommittableSerializer() {
    return sink.getCommittableSerializer();
  }

  @Override
  public SimpleVersionedSerializer<KafkaWriterState> getWriterStateSerializer() {
    return sink.getWriterStateSerializer();
  }

  @SuppressWarnings("try") // Flink's interface lets close() throw anything.
  private record Forgiving(Committer<KafkaCommittable> committer)
      implements Committer<KafkaCommittable> {
    @Override
    public void commit(Collection<CommitRequest<KafkaCommittable>> requests)
        throws IOException, InterruptedException {
      for (CommitRequest<KafkaCommittable> request : requests) {
        try {
          committer.commit(List.of(request));
        } catch (IllegalStateException failure) {
          boolean restored = request.getCommittable().getProducer().isEmpty();
          if (!restored
              || ExceptionUtils.findThrowable(failure, InvalidPidMappingException.class)
                  .isEmpty()) {
            throw failure;
          }
          request.signalFailedWithKnownReason(failure);
        }
      }
    }

    @Override
    public void close() throws Exception {
      committer.close();
    }
  }
}
