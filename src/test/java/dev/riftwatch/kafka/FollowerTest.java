package dev.riftwatch.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class FollowerTest {
  private final List<String> seen = new ArrayList<>();

  @Test
  void followsLateTopicsAndPartitionsThroughAnOutage(@TempDir Path directory) throws Exception {
    EmbeddedBroker broker = EmbeddedBroker.start(directory, 0);
    KafkaConnection kafka = broker.connection();
    try (Follower follower = Follower.fromStart(kafka, List.of("late"))) {
      try (broker;
          var admin = kafka.admin()) {
        pollUntil(follower, () -> follower.status().caughtUp());
        assertThat(follower.status().missingTopics()).containsExactly("late");

        Topics.createInputs(kafka, List.of("late"));
        send(kafka, 0, "first");
        pollUntil(follower, () -> seen.contains("first"));
        assertThat(follower.status()).isEqualTo(new Follower.ReadStatus(true, true, List.of()));

        admin.createPartitions(Map.of("late", NewPartitions.increaseTo(9))).all().get();
        send(kafka, 8, "second");
        pollUntil(follower, () -> seen.contains("second"));
      }
      pollUntil(follower, () -> !follower.status().brokerAnswers());

      try (EmbeddedBroker again = EmbeddedBroker.start(directory, broker.port());
          Follower newcomer = Follower.fromNow(again.connection(), List.of("late"))) {
        pollUntil(newcomer, () -> newcomer.status().caughtUp());
        send(kafka, 0, "third");
        pollUntil(follower, () -> seen.size() == 3 && follower.status().caughtUp());
        pollUntil(newcomer, () -> seen.size() == 4);
      }
    }
    assertThat(seen).containsExactly("first", "second", "third", "third");
  }

  private void pollUntil(Follower follower, BooleanSupplier done) throws InterruptedException {
    while (!done.getAsBoolean()) {
      follower.poll().forEach(record -> seen.add(new String(record.value(), UTF_8)));
    }
  }

  private static void send(KafkaConnection kafka, int partition, String value) throws Exception {
    try (var producer = kafka.producer()) {
      producer.send(new ProducerRecord<>("late", partition, null, value.getBytes(UTF_8))).get();
    }
  }
}
