package dev.riftwatch.flink.kafka.source;

import static dev.riftwatch.flink.kafka.source.ReadReport.PartitionProgress.NO_TIME;

import dev.riftwatch.event.Windowing;
import dev.riftwatch.flink.kafka.source.ReadReport.GraphProgress;
import dev.riftwatch.flink.kafka.source.ReadReport.PartitionProgress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** One partition as its reader sees it: its time, and what has been read since the last report. */
final class PartitionRead {
  private final TopicPartition partition;
  private final PartitionTime time;
  private final Map<String, GraphRead> graphs = new HashMap<>();

  private boolean hasNews;

  private long firstOffset;
  private long nextOffset;
  private long gapFrom;
  private long gapTo;
  private long lowestTime;
  private long lastEventAt;
  private long deliveredTime = NO_TIME;

  // Most events belong to the graph of the one before.
  private @Nullable String lastGraph;
  private @Nullable GraphRead lastRead;
  private boolean isShared;

  PartitionRead(TopicPartition partition, Duration lateness) {
    this.partition = partition;
    this.time = new PartitionTime(lateness);
  }

  boolean holds(RawMessage message) {
    return partition.partition() == message.partition()
        && partition.topic().equals(message.topic());
  }

  boolean hasNews() {
    return hasNews;
  }

  /** Starts this partition's news for the next report, from an offset. */
  void begin(long offset) {
    hasNews = true;
    firstOffset = offset;
    nextOffset = offset;
    gapFrom = 0;
    gapTo = 0;
    lowestTime = NO_TIME;
  }

  void read(long offset) {
    if (offset - nextOffset > gapTo - gapFrom) {
      gapFrom = nextOffset;
      gapTo = offset;
    }
    nextOffset = offset + 1;
  }

  /** Notes a record with usable events. */
  void saw(String graph, long eventTime, long sentAt, long now) {
    if (now - lastEventAt >= PartitionProgress.REST_MILLIS) {
      time.rest();
    }
    lastEventAt = now;
    if (lastRead == null || !graph.equals(lastGraph)) {
      isShared |= lastGraph != null && !graph.equals(lastGraph);
      lastGraph = graph;
      lastRead = graphs.computeIfAbsent(graph, name -> new GraphRead());
    }
    long seen = time.saw(graph, eventTime, sentAt);
    if (seen != NO_TIME) {
      lowestTime = lowestTime == NO_TIME ? seen : Math.min(lowestTime, seen);
      // A graph that has a partition to itself cannot be behind it.
      lastRead.saw(seen, isShared ? time.lagOf(seen) : 0);
    }
  }

  /** Whether the news may close a window. */
  boolean hasPassedAWindowEnd(Windowing windowing, Duration lateness) {
    long late = lateness.toMillis();
    return time.time() > deliveredTime
        && (deliveredTime == NO_TIME
            || windowing.endAfter(time.time() - late) > windowing.endAfter(deliveredTime - late));
  }

  /** Returns the news, which is then forgotten. */
  PartitionProgress take() {
    List<GraphProgress> news = new ArrayList<>();
    graphs.forEach((graph, read) -> news.add(read.toProgress(graph)));
    graphs.clear();
    lastRead = null;
    hasNews = false;
    deliveredTime = time.time();
    return new PartitionProgress(
        partition.topic(),
        partition.partition(),
        firstOffset,
        nextOffset,
        gapFrom,
        gapTo,
        lowestTime,
        time.time(),
        time.timeAtRest(),
        news);
  }

  private static final class GraphRead {
    private final long[] lags = new long[GraphProgress.MOST_LAGS];
    private long records;
    private long highestTime = NO_TIME;

    void saw(long time, long lag) {
      highestTime = Math.max(highestTime, time);
      lags[(int) (records++ % lags.length)] = lag;
    }

    GraphProgress toProgress(String graph) {
      long[] latest =
          LongStream.range(Math.max(0, records - lags.length), records)
              .map(record -> lags[(int) (record % lags.length)])
              .toArray();
      return new GraphProgress(graph, highestTime, latest);
    }
  }
}
