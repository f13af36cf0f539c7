package dev.riftwatch.flink.kafka.sink;

import dev.riftwatch.event.Parameter;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.apache.kafka.common.errors.RecordTooLargeException;

/** Puts into words those failures of the sink whose own message names no cause. */
public final class SinkFailures {
  /** Only the connector's wrapper says where a record was going. */
  private static final Pattern TOPIC = Pattern.compile("send data to Kafka (\\S+)-\\d+@");

  private SinkFailures() {}

  public static Optional<String> explain(Throwable failure) {
    Matcher topic = TOPIC.matcher(ExceptionUtils.getStackTrace(failure));
    if (has(failure, RecordTooLargeException.class) && topic.find()) {
      return Optional.of(
          "the topic '%s' refused a record as too large: raise its max.message.bytes to %d or more"
              .formatted(topic.group(1), OutputSettings.NEEDED));
    }
    if (has(failure, ProducerFencedException.class)
        || has(failure, InvalidProducerEpochException.class)) {
      return Optional.of(
          "its transaction was aborted: it expired, or another monitor has the same "
              + Parameter.OUTPUT_TOPIC);
    }
    return Optional.empty();
  }

  private static boolean has(Throwable failure, Class<? extends Throwable> cause) {
    return ExceptionUtils.indexOfType(failure, cause) >= 0;
  }
}
