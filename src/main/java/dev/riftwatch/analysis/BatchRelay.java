package dev.riftwatch.analysis;

import dev.riftwatch.graph.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Passes items on in order, a batch at a time, to be dealt with while the next batch is made. */
final class BatchRelay<T> implements Consumer<T> {
  /** Enough that waking a thread is a small part of the work, and few enough to stay in cache. */
  private static final int BATCH_SIZE = 1 << 12;

  private final Consumer<List<T>> receiver;
  private final Workers workers;
  private List<T> batch = new ArrayList<>();
  private Workers.Started previous = () -> {};

  BatchRelay(Consumer<List<T>> receiver, Workers workers) {
    this.receiver = receiver;
    this.workers = workers;
  }

  @Override
  public void accept(T item) {
    batch.add(item);
    if (batch.size() == BATCH_SIZE) {
      List<T> full = batch;
      batch = new ArrayList<>(BATCH_SIZE);
      previous.await();
      previous = workers.start(() -> receiver.accept(full));
    }
  }

  /** Returns once every item has been dealt with. */
  void finish() {
    previous.await();
    receiver.accept(batch);
  }
}
