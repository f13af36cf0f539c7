package dev.riftwatch.notify;

import dev.riftwatch.event.CommunityChange;
import dev.riftwatch.event.Parameter;
import dev.riftwatch.kafka.Follower;
import dev.riftwatch.notify.Interests.Lineages;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * How far a notifier has come, and what it knew there. A restart carries on from its last commit.
 */
final class Place {
  private static final Logger LOG = LoggerFactory.getLogger(Place.class);

  /** Kafka forgets the offsets of a group that stops committing, even if they never move. */
  private static final Duration COMMIT_INTERVAL = Duration.ofSeconds(10);

  // How long the place is on offer to a successor: usually, and while a message is stuck.
  private static final Duration USUAL_OFFER = Duration.ofHours(1);
  private static final Duration STUCK_OFFER = Duration.ofDays(365);

  /** A message that may have to be read again, with the lineages as they were just before it. */
  record Hold(ConsumerRecord<byte[], byte[]> message, Lineages lineages) {}

  private final Follower follower;
  private final Interests interests;
  private final Bookmark own;
  private final Map<Integer, Lineages> lineages = new HashMap<>();
  private Instant lastCommit = Instant.EPOCH;
  private boolean hasOverflowed;

  Place(Follower follower, Interests interests, Bookmark fresh, Map<Integer, Bookmark> saved) {
    this.follower = follower;
    this.interests = interests;
    Instant firstRun =
        saved.values().stream()
            .map(Bookmark::firstRun)
            .min(Comparator.naturalOrder())
            .orElse(fresh.firstRun());
    own = new Bookmark(fresh.webhook(), fresh.filter(), firstRun, firstRun, null, Lineages.NONE);
    saved.forEach((partition, kept) -> lineages.put(partition, interests.adopt(kept.lineages())));
  }

  Instant firstRun() {
    return own.firstRun();
  }

  Lineages lineages(int partition) {
    return lineages.getOrDefault(partition, Lineages.NONE);
  }

  void follow(int partition, String graph, CommunityChange change) {
    lineages.put(partition, interests.after(lineages(partition), graph, change));
  }

  boolean isCommitDue() {
    return follower.status().brokerAnswers()
        && Instant.now().isAfter(lastCommit.plus(COMMIT_INTERVAL));
  }

  /**
   * Commits all that was polled, but for what is held or unread.
   *
   * @param isStuck whether the webhook has failed to take a message
   */
  void commit(
      Collection<Hold> holds, Collection<ConsumerRecord<byte[], byte[]>> unread, boolean isStuck) {
    Instant offeredUntil = Instant.now().plus(isStuck ? STUCK_OFFER : USUAL_OFFER);
    if (follower.commit(
        Stream.concat(holds.stream().map(Hold::message), unread.stream()),
        partition -> metadata(own.with(offeredUntil, lineagesAtFirstOf(holds, partition))))) {
      if (lastCommit.equals(Instant.EPOCH)) {
        LOG.info("Watching for alerts");
      }
      lastCommit = Instant.now();
    }
  }

  private Lineages lineagesAtFirstOf(Collection<Hold> holds, int partition) {
    return holds.stream()
        .filter(hold -> hold.message.partition() == partition)
        .min(Comparator.comparingLong(hold -> hold.message.offset()))
        .map(Hold::lineages)
        .orElse(lineages(partition));
  }

  private String metadata(Bookmark bookmark) {
    if (!hasOverflowed && !bookmark.fits()) {
      hasOverflowed = true;
      LOG.error(
          "The watched and muted communities have too many heirs for Kafka to keep, and a restart"
              + " would follow only the ids that it is given. Pick members instead, or one {}.",
          Parameter.GRAPH);
    }
    return bookmark.toJson();
  }
}
