package dev.riftwatch.notify;

import dev.riftwatch.event.Alert;
import dev.riftwatch.event.CommunityChange;
import dev.riftwatch.event.Durations;
import dev.riftwatch.event.Parameter;
import dev.riftwatch.event.Result;
import dev.riftwatch.event.Snapshot;
import dev.riftwatch.kafka.Follower;
import dev.riftwatch.kafka.Published;
import dev.riftwatch.report.Attributes;
import dev.riftwatch.report.Sentences;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends each window's alerts to a webhook as one message, at least once: the committed offset never
 * passes an alert that has not been dealt with.
 */
final class Notifier {
  private static final Logger LOG = LoggerFactory.getLogger(Notifier.class);

  private final Subscription subscription;
  private final Follower follower;
  private final CommunityDirectory directory;
  private final Place place;
  private final Deque<ConsumerRecord<byte[], byte[]>> unread = new ArrayDeque<>();
  private final WindowAssembler assembler = new WindowAssembler();
  private final Map<PublishedWindow.WindowId, Place.Hold> unfinished = new HashMap<>();
  private final Firing firing = new Firing();
  private final Set<String> checkedGraphs = new HashSet<>();
  private boolean inHistory;

  Notifier(
      Subscription subscription, Follower follower, CommunityDirectory directory, Place place) {
    this.subscription = subscription;
    this.follower = follower;
    this.directory = directory;
    this.place = place;
  }

  /** Delivers what the follower reads, until the thread is interrupted. */
  void run() throws InterruptedException {
    while (true) {
      List<ConsumerRecord<byte[], byte[]>> messages = follower.poll();
      unread.addAll(messages);
      // Before any delivery: with no commit, a restart would take these alerts for history.
      if (place.isCommitDue()) {
        commit(false);
      }
      if (messages.isEmpty() && follower.status().caughtUp()) {
        for (PublishedWindow window : assembler.takeStragglers()) {
          finish(window);
        }
      }
      directory.prepareFor(messages);
      while (!unread.isEmpty()) {
        read(unread.remove());
      }
      subscription.webhook().repeat(firing.takeDue(Instant.now()));
    }
  }

  private void read(ConsumerRecord<byte[], byte[]> message) throws InterruptedException {
    if (!(Published.read(message).orElse(null) instanceof Result record)
        || !subscription.filter().wants(record.graph())) {
      return;
    }
    unfinished.putIfAbsent(
        PublishedWindow.WindowId.of(record),
        new Place.Hold(message, place.lineages(message.partition())));
    if (record.finding() instanceof CommunityChange change) {
      place.follow(message.partition(), record.graph(), change);
    }
    Optional<PublishedWindow> whole = assembler.add(record, message.timestamp());
    if (whole.isPresent()) {
      finish(whole.get());
    }
  }

  private void finish(PublishedWindow window) throws InterruptedException {
    Place.Hold hold = Objects.requireNonNull(unfinished.get(window.key()));
    List<Notice.NoticeItem> items = wanted(window, hold);
    if (items.isEmpty() || isHistory(window)) {
      unfinished.remove(window.key());
      return;
    }
    Webhook webhook = subscription.webhook();
    for (Notice taken :
        webhook.deliver(new Notice(items, subscription.dashboard()), () -> commit(true))) {
      if (webhook.expectsRepeats()) {
        firing.add(new Firing.Fired(taken, Instant.now(), hold));
      }
    }
    unfinished.remove(window.key());
    commit(false);
    webhook.rest();
  }

  private List<Notice.NoticeItem> wanted(PublishedWindow window, Place.Hold hold) {
    AlertFilter filter = subscription.filter();
    Attributes attributes = subscription.attributes();
    WindowView view = directory.advanceTo(window);
    Interests.Lineages now = place.lineages(hold.message().partition());
    Interests.InWindow interests =
        filter.interests().in(window.key().graph(), view, hold.lineages(), now);
    window
        .findings(Snapshot.class)
        .forEach(snapshot -> check(window.key().graph(), snapshot, interests));
    Briefing briefing = new Briefing(view, attributes);
    List<Notice.NoticeItem> items = new ArrayList<>();
    for (Result record : window.records()) {
      if (record.finding() instanceof Alert alert
          && filter.wants(alert)
          && interests.wants(alert)) {
        items.add(
            new Notice.NoticeItem(
                record, attributes.withNames(alert.message()), briefing.on(alert)));
      }
    }
    return items;
  }

  /** A watch on an id that has gone would be silent for ever. */
  private void check(String graph, Snapshot snapshot, Interests.InWindow interests) {
    if (checkedGraphs.add(graph)
        && !interests.watched().isEmpty()
        && snapshot.communities().stream().noneMatch(c -> interests.watched().contains(c.id()))) {
      LOG.warn("No watched community is in the snapshot of graph '{}'", Sentences.printable(graph));
    }
  }

  private boolean isHistory(PublishedWindow window) {
    boolean history = subscription.filter().isHistory(window, place.firstRun());
    if (history && !inHistory) {
      LOG.info(
          "The monitor is catching up on history, {} behind; alerts past {} are not sent",
          Durations.roughly(Duration.between(window.key().end(), window.publishedAt()).toMillis()),
          Parameter.MAX_AGE);
    }
    inHistory = history;
    return history;
  }

  private void commit(boolean isStuck) {
    place.commit(
        Stream.concat(unfinished.values().stream(), firing.holds(Instant.now())).toList(),
        unread,
        isStuck);
  }
}
