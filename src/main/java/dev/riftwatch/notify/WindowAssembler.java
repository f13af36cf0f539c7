package dev.riftwatch.notify;

import dev.riftwatch.event.Result;
import dev.riftwatch.event.WindowSummary;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gathers the output topic's records, in which graphs are interleaved, into whole windows. */
final class WindowAssembler {
  /** How long records wait for the {@code window} record that says there are no more. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final Map<PublishedWindow.WindowId, PublishedWindow> open = new LinkedHashMap<>();
  private Instant lastAdded = Instant.EPOCH;

  /** Takes in a record, and returns its window if that is now whole. */
  Optional<PublishedWindow> add(Result record, long publishedAt) {
    lastAdded = Instant.now();
    PublishedWindow window =
        open.computeIfAbsent(
            PublishedWindow.WindowId.of(record),
            key -> new PublishedWindow(key, Instant.ofEpochMilli(publishedAt), new ArrayList<>()));
    window.records().add(record);
    return record.finding() instanceof WindowSummary
        ? Optional.ofNullable(open.remove(window.key()))
        : Optional.empty();
  }

  /** Gives up the open windows if nothing has been added for a while. */
  List<PublishedWindow> takeStragglers() {
    return Instant.now().isAfter(lastAdded.plus(PATIENCE)) ? takeAll() : List.of();
  }

  List<PublishedWindow> takeAll() {
    List<PublishedWindow> windows = List.copyOf(open.values());
    open.clear();
    return windows;
  }
}
