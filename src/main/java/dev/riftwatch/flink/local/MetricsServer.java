package dev.riftwatch.flink.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.riftwatch.event.Parameter;
import dev.riftwatch.event.UserException;
import io.prometheus.client.CollectorRegistry;
import io.prometheus.client.exporter.common.TextFormat;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.BindException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.metrics.prometheus.AbstractPrometheusReporter;
import org.apache.flink.metrics.reporter.MetricReporter;
import org.apache.flink.metrics.reporter.MetricReporterFactory;
import org.slf4j.LoggerFactory;

/**
 * Serves the metrics of a cluster in this process, under the names that Flink's Prometheus reporter
 * gives them on a real one. That reporter's own server would listen on every interface.
 */
public final class MetricsServer implements AutoCloseable {
  private static final Pattern LOOPBACK_HOST =
      Pattern.compile("(?i)(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?");

  private final AbstractPrometheusReporter reporter = new AbstractPrometheusReporter() {};
  private final InProcess<MetricReporter> shared = InProcess.share(reporter);
  private final HttpServer server;

  MetricsServer(int port) throws IOException {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    } catch (BindException | IllegalArgumentException e) {
      throw new UserException(
          "cannot use " + Parameter.METRICS_PORT.at(port) + ": " + e.getMessage(), e);
    }
    server.createContext("/", this::answer);
    server.start();
    LoggerFactory.getLogger(MetricsServer.class)
        .info("Metrics are at http://127.0.0.1:{}/metrics", server.getAddress().getPort());
  }

  /** What makes a cluster report here. */
  Configuration flinkSettings() {
    Configuration settings = new Configuration();
    settings.setString("metrics.reporter.local.factory.class", Factory.class.getName());
    settings.setString("metrics.reporter.local.handle", shared.name());
    return settings;
  }

  @Override
  public void close() {
    server.stop(0);
    shared.close();
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      // A web page can point a name of its own at this address, but cannot forge the Host header.
      String host = exchange.getRequestHeaders().getFirst("Host");
      if (host == null || !LOOPBACK_HOST.matcher(host).matches()) {
        exchange.sendResponseHeaders(HttpURLConnection.HTTP_FORBIDDEN, -1);
        return;
      }
      exchange.getResponseHeaders().set("Content-Type", TextFormat.CONTENT_TYPE_004);
      exchange.sendResponseHeaders(HttpURLConnection.HTTP_OK, 0);
      try (Writer body = new OutputStreamWriter(exchange.getResponseBody(), UTF_8)) {
        TextFormat.write004(body, registry().metricFamilySamples());
      }
    }
  }

  private CollectorRegistry registry() throws IOException {
    try {
      return (CollectorRegistry) FieldUtils.readField(reporter, "registry", true);
    } catch (IllegalAccessException e) {
      throw new IOException("Flink's reporter has no registry to read", e);
    }
  }

  /** Found by Flink's service loader. */
  public static final class Factory implements MetricReporterFactory {
    @Override
    public MetricReporter createMetricReporter(Properties settings) {
      return new InProcess<MetricReporter>(settings.getProperty("handle")).get();
    }
  }
}
