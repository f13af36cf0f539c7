package dev.riftwatch.flink.kafka.sink;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.api.connector.sink2.Committer;
import org.apache.flink.api.connector.sink2.Committer.CommitRequest;
import org.apache.flink.connector.kafka.sink.KafkaCommittable;
import org.apache.kafka.common.errors.InvalidPidMappingException;

/**
 * Leaves every transaction that cannot be committed to the {@link OutboxOperator}, which looks for
 * its records after a restore. So such a failure must cause a restore, and must not fail one.
 */
@SuppressWarnings("try") // Flink's interface lets close() throw anything.
record GuardedCommitter(Committer<KafkaCommittable> committer)
    implements Committer<KafkaCommittable> {
  @Override
  public void commit(Collection<CommitRequest<KafkaCommittable>> requests)
      throws IOException, InterruptedException {
    for (CommitRequest<KafkaCommittable> request : requests) {
      if (request.getCommittable().getProducer().isEmpty()) {
        commitRestored(request);
      } else {
        committer.commit(List.of(new MustSucceed(request)));
      }
    }
  }

  private void commitRestored(CommitRequest<KafkaCommittable> request)
      throws IOException, InterruptedException {
    try {
      committer.commit(List.of(request));
    } catch (IllegalStateException failure) {
      if (ExceptionUtils.indexOfType(failure, InvalidPidMappingException.class) < 0) {
        throw failure;
      }
      request.signalFailedWithKnownReason(failure);
    }
  }

  @Override
  public void close() throws Exception {
    committer.close();
  }

  private record MustSucceed(CommitRequest<KafkaCommittable> request)
      implements CommitRequest<KafkaCommittable> {
    @Override
    public void signalFailedWithKnownReason(Throwable reason) {
      request.signalFailedWithUnknownReason(reason);
    }

    @Override
    public void signalFailedWithUnknownReason(Throwable reason) {
      request.signalFailedWithUnknownReason(reason);
    }

    @Override
    public KafkaCommittable getCommittable() {
      return request.getCommittable();
    }

    @Override
    public int getNumberOfRetries() {
      return request.getNumberOfRetries();
    }

    @Override
    public void retryLater() {
      request.retryLater();
    }

    @Override
    public void updateAndRetryLater(KafkaCommittable committable) {
      request.updateAndRetryLater(committable);
    }

    @Override
    public void signalAlreadyCommitted() {
      request.signalAlreadyCommitted();
    }
  }
}
