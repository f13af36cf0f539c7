package dev.riftwatch.notify;

import dev.riftwatch.event.Finding;
import dev.riftwatch.event.Result;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * The records of one window of one graph, in their order on the output topic.
 *
 * @param publishedAt when the monitor sent the first of them
 */
record PublishedWindow(WindowId key, Instant publishedAt, List<Result> records) {
  record WindowId(String graph, Instant end) {
    static WindowId of(Result record) {
      return new WindowId(record.graph(), record.windowEnd());
    }
  }

  <T extends Finding> Stream<T> findings(Class<T> type) {
    return records.stream().map(Result::finding).filter(type::isInstance).map(type::cast);
  }
}
