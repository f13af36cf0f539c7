package dev.riftwatch.kafka;

import dev.riftwatch.event.Parameter;
import dev.riftwatch.event.UserException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;
import org.slf4j.LoggerFactory;

/** A real one-node Kafka cluster inside this process, listening on loopback only. */
public final class EmbeddedBroker implements AutoCloseable {
  private static final String HOST = "127.0.0.1";
  private static final String CONTROLLER = "CONTROLLER";
  private static final int NODE_ID = 1;

  private final KafkaRaftServer server;
  private final int port;
  private final DirectoryLock lock;

  private EmbeddedBroker(KafkaRaftServer server, int port, DirectoryLock lock) {
    this.lock = lock;
    this.server = server;
    this.port = port;
  }

  /**
   * Starts a broker on the log in a directory, creating the log if there is none.
   *
   * @param port 0 for any free one
   */
  public static EmbeddedBroker start(Path directory, int port) throws IOException {
    return start(directory, port, Map.of());
  }

  /** Starts a broker with some settings changed. Its client listener is named {@code CLIENT}. */
  public static EmbeddedBroker start(Path directory, int port, Map<String, String> overrides)
      throws IOException {
    DirectoryLock lock = DirectoryLock.take(directory);
    try {
      int clientPort = claim(port);
      Path log = directory.toAbsolutePath();
      if (!Files.exists(log.resolve("meta.properties"))) {
        format(log);
      }
      Map<String, String> settings = settings(log, clientPort, claim(0));
      settings.putAll(overrides);
      KafkaRaftServer server = new KafkaRaftServer(new KafkaConfig(settings, false), Time.SYSTEM);
      server.startup();
      LoggerFactory.getLogger(EmbeddedBroker.class)
          .info("Kafka is ready at {}:{}", HOST, clientPort);
      return new EmbeddedBroker(server, clientPort, lock);
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  public KafkaConnection connection() {
    return KafkaConnection.to(HOST + ":" + port);
  }

  public int port() {
    return port;
  }

  /** Serves until the calling thread is interrupted. */
  public void awaitInterrupt() throws InterruptedException {
    Thread.currentThread().join();
  }

  @Override
  public void close() {
    server.shutdown();
    server.awaitShutdown();
    lock.close();
  }

  private static int claim(int port) throws IOException {
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (BindException | IllegalArgumentException e) {
      throw new UserException(
          "cannot start a broker on port %d (%s): choose another with %s. If it is a broker, `run` can use it with %s"
              .formatted(port, e.getMessage(), Parameter.PORT, Parameter.BOOTSTRAP_SERVERS),
          e);
    }
  }

  private static void format(Path log) throws IOException {
    try {
      new Formatter()
          .setPrintStream(new PrintStream(OutputStream.nullOutputStream()))
          .setClusterId(Uuid.randomUuid().toString())
          .setNodeId(NODE_ID)
          .setControllerListenerName(CONTROLLER)
          .setReleaseVersion(MetadataVersion.latestProduction())
          .setMetadataLogDirectory(log.toString())
          .setDirectories(List.of(log.toString()))
          .run();
    } catch (Exception e) {
      throw new IOException("cannot create a broker log in " + log, e);
    }
  }

  private static Map<String, String> settings(Path log, int clientPort, int controllerPort) {
    String client = "CLIENT://" + HOST + ":" + clientPort;
    String controller = HOST + ":" + controllerPort;
    Map<String, String> settings = new HashMap<>();
    settings.put("process.roles", "broker,controller");
    settings.put("node.id", Integer.toString(NODE_ID));
    settings.put("log.dirs", log.toString());
    settings.put("listeners", client + "," + CONTROLLER + "://" + controller);
    settings.put("advertised.listeners", client);
    settings.put("listener.security.protocol.map", "CLIENT:PLAINTEXT," + CONTROLLER + ":PLAINTEXT");
    settings.put("inter.broker.listener.name", "CLIENT");
    settings.put("controller.listener.names", CONTROLLER);
    settings.put("controller.quorum.voters", NODE_ID + "@" + controller);

    // One node: nothing to replicate to, wait for or hand over to.
    for (String topic : List.of("offsets.topic", "transaction.state.log")) {
      settings.put(topic + ".replication.factor", "1");
      settings.put(topic + ".num.partitions", "1");
    }
    settings.put("transaction.state.log.min.isr", "1");
    settings.put("group.initial.rebalance.delay.ms", "0");
    settings.put("controlled.shutdown.enable", "false");
    settings.put("num.network.threads", "2");
    settings.put("num.io.threads", "2");
    settings.put("background.threads", "2");
    settings.put("log.cleaner.dedupe.buffer.size", Integer.toString(16 << 20));

    // A restart waits for the last run's session to expire, which by default takes nine seconds.
    settings.put("broker.session.timeout.ms", "3000");
    settings.put("broker.heartbeat.interval.ms", "300");

    // After a long stop, let the job read what is waiting before retention deletes it.
    settings.put("log.initial.task.delay.ms", Long.toString(3_600_000));
    return settings;
  }
}
