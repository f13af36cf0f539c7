package dev.riftwatch.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.riftwatch.input.avro.SchemaId;
import dev.riftwatch.input.json.Json;
import dev.riftwatch.input.record.InputFormat;
import dev.riftwatch.input.record.RegistryAddress;
import dev.riftwatch.input.record.Setting;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AvroTest {
  private static final String USER =
      "{'type':'record','name':'User','fields':[{'name':'id','type':'long'}]}".replace('\'', '"');
  private static final String POST =
      """
      {"type":"record","name":"Post","fields":[
        {"name":"weight","type":["null","double"]},
        {"name":"user","type":%s},
        {"name":"target","type":{"type":"array","items":"string"}},
        {"name":"labels","type":{"type":"map","values":"boolean"}},
        {"name":"time","type":{"type":"long","logicalType":"timestamp-micros"}}]}
      """;
  static final String SCHEMA = POST.formatted(USER);
  static final InputFormat FORMAT =
      Outcomes.fields("source=user.id").with(Setting.AVRO_SCHEMA, SCHEMA);

  private final AtomicInteger outages = new AtomicInteger();
  private final AtomicInteger requests = new AtomicInteger();
  private HttpServer registry;

  @BeforeEach
  void startRegistry() throws IOException {
    registry = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    registry.createContext("/", this::answer);
    registry.start();
  }

  @AfterEach
  void stopRegistry() {
    registry.stop(0);
  }

  @Test
  void readsBareAndPrefixedRecordsByAFile() throws IOException {
    MessageDecoder decoder = new MessageDecoder(FORMAT);
    assertThat(post(null)[0]).as("a bare record that starts like a prefix").isZero();
    assertThat(Outcomes.of(decoder, post(null)).lines).containsExactly("7>bob @5", "7>cy @5");
    assertThat(Outcomes.of(decoder, prefixed(1, post(2.5))).lines)
        .containsExactly("7>bob @5 x2.5", "7>cy @5 x2.5");
  }

  @Test
  void stillReadsJson() {
    assertThat(Outcomes.of(FORMAT, "{`user`:{`id`:1},`target`:2}").lines)
        .containsExactly("1>2 @777");
  }

  @Test
  void doesNotBelieveLengths() {
    byte[] hugeString = {0, 2, 2, -2, -1, -1, -1, 7};
    assertThat(Outcomes.of(new MessageDecoder(FORMAT), hugeString).lines)
        .containsExactly("rejected: malformed");
    var nulls =
        InputFormat.DEFAULT.with(Setting.AVRO_SCHEMA, "{\"type\":\"array\",\"items\":\"null\"}");
    assertThat(Outcomes.of(new MessageDecoder(nulls), new byte[] {-2, -1, -1, -1, 3, 0}).lines)
        .containsExactly("rejected: malformed");
  }

  @Test
  void waitsOutARegistrysOutageAndThenAsksNoMore() throws IOException {
    outages.set(2);
    MessageDecoder decoder = new MessageDecoder(withRegistry());
    for (int i = 0; i < 3; i++) {
      assertThat(Outcomes.of(decoder, prefixed(1, post(null))).lines)
          .containsExactly("7>bob @5", "7>cy @5");
    }
    assertThat(requests).as("two failures, the schema and its reference").hasValue(4);
  }

  @Test
  void goesByWhatTheRegistrySays() throws IOException {
    MessageDecoder decoder = new MessageDecoder(withRegistry());
    byte[] json = "{\"user\":{\"id\":1},\"target\":2}".getBytes(UTF_8);
    assertThat(Outcomes.of(decoder, prefixed(2, json)).lines).containsExactly("1>2 @777");
    assertThat(Outcomes.of(decoder, json).lines).containsExactly("1>2 @777");
    assertThat(Outcomes.of(decoder, prefixed(3, json)).detail).contains("PROTOBUF");
    assertThat(Outcomes.of(decoder, prefixed(4, post(null))).detail)
        .contains("nothing at /schemas/ids/4");
  }

  @Test
  void rejectsAnImpossibleIdWithoutAsking() {
    MessageDecoder decoder = new MessageDecoder(withRegistry());
    for (int id : new int[] {0, -1, Integer.MIN_VALUE}) {
      assertThat(Outcomes.of(decoder, prefixed(id, new byte[] {2})).lines)
          .containsExactly("rejected: malformed");
    }
    assertThat(requests).hasValue(0);
  }

  @Test
  void remembersARefusalForAWhile() throws IOException {
    MessageDecoder decoder = new MessageDecoder(withRegistry());
    byte[] message = prefixed(4, post(null));
    for (int i = 0; i < 3; i++) {
      assertThat(Outcomes.of(decoder, message).lines).containsExactly("rejected: malformed");
    }
    assertThat(requests).hasValue(1);
    decoder.decode(message, 0, Outcomes.NOW + 60_000, new Outcomes());
    assertThat(requests).hasValue(2);
  }

  @Test
  void blamesTheIdForABare404OnlyIfTheRegistryIsThere() throws IOException {
    byte[] message = prefixed(5, post(null));
    assertThat(Outcomes.of(new MessageDecoder(withRegistry()), message).lines)
        .containsExactly("rejected: malformed");

    RegistryAddress right = withRegistry().registry();
    var wrong = new RegistryAddress(right.url() + "/elsewhere", right.credentials());
    MessageDecoder decoder = new MessageDecoder(withRegistry().withRegistry(wrong));
    FutureTask<Outcomes> outcome = new FutureTask<>(() -> Outcomes.of(decoder, message));
    requests.set(0);
    new Thread(outcome).start();
    await().until(() -> requests.get() > 2 || outcome.isDone());
    assertThat(outcome.cancel(true)).as("still waiting").isTrue();
  }

  @Test
  void findsTheSchemaByAHeader() throws IOException {
    byte[] guid = ByteBuffer.allocate(17).put((byte) 1).putLong(0xAL << 32).putLong(-1).array();
    for (InputFormat format : List.of(withRegistry(), FORMAT)) {
      for (byte[] header : List.of(guid, prefixed(1, new byte[0]))) {
        assertThat(
                Outcomes.of(new MessageDecoder(format), SchemaId.prefix(header, post(null))).lines)
            .containsExactly("7>bob @5", "7>cy @5");
      }
    }
    assertThat(SchemaId.prefix(guid, null)).as("a tombstone").isNull();
    assertThat(SchemaId.prefix(new byte[] {9}, post(null))).isEqualTo(post(null));
  }

  @Test
  void decodesDecimalsOfFixedAndVariableScale() {
    String schema =
        """
        {"type":"record","name":"Row","fields":[
          {"name":"source","type":{"type":"bytes","logicalType":"decimal","precision":9,"scale":0}},
          {"name":"target","type":"int"},
          {"name":"weight","type":{"type":"record","name":"io.debezium.data.VariableScaleDecimal",
            "fields":[{"name":"scale","type":"int"},{"name":"value","type":"bytes"}]}}]}
        """;
    MessageDecoder decoder =
        new MessageDecoder(InputFormat.DEFAULT.with(Setting.AVRO_SCHEMA, schema));
    assertThat(Outcomes.of(decoder, new byte[] {2, 100, 4, 2, 2, 25}).lines)
        .containsExactly("100>2 @777 x2.5");
  }

  @Test
  void readsListsOfDates() {
    String schema =
        """
        {"type":"record","name":"Visits","fields":[{"name":"source","type":"string"},
          {"name":"target","type":{"type":"array","items":{"type":"int","logicalType":"date"}}}]}
        """;
    var decoder = new MessageDecoder(InputFormat.DEFAULT.with(Setting.AVRO_SCHEMA, schema));
    assertThat(Outcomes.of(decoder, new byte[] {4, '"', '\n', 4, 0, 2, 0}).lines)
        .containsExactly("\"\n>1970-01-01 @777", "\"\n>1970-01-02 @777");
  }

  @Test
  void anInterruptedWaitRejectsNothing() throws IOException {
    outages.set(Integer.MAX_VALUE);
    MessageDecoder decoder = new MessageDecoder(withRegistry());
    byte[] message = prefixed(1, post(null));
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> Outcomes.of(decoder, message))
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void neverPrintsThePassword() {
    assertThat(withRegistry().toString()).contains("127.0.0.1").doesNotContain("p@ss", "p%40ss");
    assertThatThrownBy(() -> RegistryAddress.parse("http://ann:top secret@127.0.0.1"))
        .hasMessageNotContaining("secret");
  }

  static byte[] post(Double weight) throws IOException {
    Schema schema = new Schema.Parser().parse(SCHEMA);
    GenericRecord post =
        new GenericRecordBuilder(schema)
            .set("weight", weight)
            .set(
                "user",
                new GenericRecordBuilder(schema.getField("user").schema()).set("id", 7L).build())
            .set("target", List.of("bob", "cy"))
            .set("labels", Map.of("public", true))
            .set("time", 5_000L)
            .build();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    BinaryEncoder out = EncoderFactory.get().blockingBinaryEncoder(bytes, null);
    new GenericDatumWriter<GenericRecord>(schema).write(post, out);
    out.flush();
    return bytes.toByteArray();
  }

  private static byte[] prefixed(int schemaId, byte[] body) {
    return ByteBuffer.allocate(5 + body.length).put((byte) 0).putInt(schemaId).put(body).array();
  }

  private InputFormat withRegistry() {
    String url = "http://ann:p%40ss@127.0.0.1:" + registry.getAddress().getPort() + "/";
    return Outcomes.fields("source=user.id").withRegistry(RegistryAddress.parse(url));
  }

  private void answer(HttpExchange exchange) throws IOException {
    requests.incrementAndGet();
    boolean admitted =
        "Basic YW5uOnBAc3M=".equals(exchange.getRequestHeaders().getFirst("Authorization"));
    Object body =
        switch (outages.getAndDecrement() > 0 || !admitted
            ? ""
            : exchange.getRequestURI().getPath()) {
          case "" -> Map.of("error_code", 50001);
          case "/schemas/types" -> List.of("JSON", "AVRO");
          case "/schemas/ids/4" -> Map.of("error_code", 40403);
          case "/schemas/ids/1", "/schemas/guids/0000000a-0000-0000-ffff-ffffffffffff" ->
              Map.of(
                  "schema",
                  POST.formatted("\"User\""),
                  "references",
                  List.of(Map.of("subject", "user", "version", 3)));
          case "/subjects/user/versions/3" -> Map.of("schema", USER);
          case "/schemas/ids/2" -> Map.of("schema", "{}", "schemaType", "JSON");
          case "/schemas/ids/3" -> Map.of("schema", "", "schemaType", "PROTOBUF");
          default -> Map.of("error_code", 40400);
        };
    exchange.sendResponseHeaders(
        body instanceof Map<?, ?> map && map.get("error_code") instanceof Integer code
            ? code / 100
            : 200,
        0);
    Json.Trees.MAPPER.writeValue(exchange.getResponseBody(), body);
  }
}
