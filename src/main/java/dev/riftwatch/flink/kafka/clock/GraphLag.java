package dev.riftwatch.flink.kafka.clock;

import static dev.riftwatch.flink.kafka.source.ReadReport.PartitionProgress.NO_TIME;

import dev.riftwatch.flink.kafka.source.ReadReport.GraphProgress;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Collections;
import java.util.stream.LongStream;

/**
 * One graph on one partition. Its time is the partition's, less how far its own events run behind
 * those of the other graphs there.
 */
final class GraphLag {
  private final LongArrayList lags = new LongArrayList(GraphProgress.MOST_LAGS);
  private long lag;
  private long highestTime = NO_TIME;
  private long heardAt;

  GraphLag() {}

  /** Starts from a lag that is known. */
  GraphLag(long lag) {
    this.lag = lag;
    lags.addAll(Collections.nCopies(GraphProgress.MOST_LAGS, lag));
  }

  /**
   * Takes in a reader's news.
   *
   * @param unseen how far the partition had come beyond what that reader has seen, before a restart
   */
  void heard(GraphProgress read, long unseen, long now) {
    if (read.lags().length == 0) {
      return;
    }
    LongStream.of(read.lags()).forEach(sample -> lags.add(sample + unseen));
    lags.removeElements(0, Math.max(0, lags.size() - GraphProgress.MOST_LAGS));
    // The median, so that no stray or straggler decides.
    lag = lags.longStream().sorted().skip(lags.size() / 2).findFirst().orElseThrow();
    highestTime = read.highestTime();
    heardAt = now;
  }

  long lag() {
    return lag;
  }

  long time(long partitionTime, long at, long idleMillis) {
    if (partitionTime == NO_TIME) {
      return NO_TIME;
    }
    long time = partitionTime - lag;
    // When another graph pulls the partition ahead, the lag takes a few records to show.
    long quietFor = Math.max(0, at - heardAt);
    return highestTime != NO_TIME && quietFor < idleMillis
        ? Math.min(time, highestTime + quietFor)
        : time;
  }
}
