package dev.riftwatch.input.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.riftwatch.event.Limits;
import dev.riftwatch.input.json.Envelopes;
import dev.riftwatch.input.record.Ids;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.ResolvingDecoder;
import org.apache.avro.util.Utf8;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Validate;
import org.jspecify.annotations.Nullable;

/** Turns the Avro records of one schema into JSON. Not thread-safe. */
final class AvroAsJson extends GenericDatumReader<Object> {
  /** Nulls take no bytes, so nothing else bounds a count of them. */
  private int valuesLeft;

  AvroAsJson(Schema schema) {
    // Avro's fast reader would pass over the methods that are overridden here.
    super(schema, schema, new GenericData().setFastReaderEnabled(false));
  }

  /** The record that runs from here to the message's end, or null if there is none. */
  @Nullable String read(byte[] message, int from) {
    valuesLeft = Math.min(Limits.MAX_RECORD_BYTES, 4096 + 64 * message.length);
    try {
      var in = DecoderFactory.get().binaryDecoder(message, from, message.length - from, null);
      Object record = read(null, in);
      return in.isEnd() ? getData().toString(record) : null;
    } catch (IOException | RuntimeException | StackOverflowError e) {
      return null; // However it fails, the cause is the same.
    }
  }

  /**
   * Writes decimals and times as what they are: a time's type gives its unit, as its size may not.
   */
  @Override
  protected Object readWithoutConversion(Object old, Schema schema, ResolvingDecoder in)
      throws IOException {
    Validate.isTrue(valuesLeft-- > 0);
    Object value = super.readWithoutConversion(old, schema, in);
    String type = Objects.toString(schema.getProp("logicalType"), "");
    if (value instanceof GenericRecord parts && Envelopes.isVariableDecimal(schema.getFullName())) {
      byte[] unscaled = HexFormat.of().parseHex((String) parts.get("value"));
      return Envelopes.decimal(unscaled, (int) parts.get("scale"));
    } else if (value instanceof ByteBuffer || value instanceof GenericFixed) {
      byte[] bytes =
          value instanceof GenericFixed fixed ? fixed.bytes() : ((ByteBuffer) value).array();
      return schema.getLogicalType() instanceof LogicalTypes.Decimal decimal
          ? Envelopes.decimal(bytes, decimal.getScale())
          : HexFormat.of().formatHex(bytes);
    } else if (value instanceof Integer days
        && (type.equals("date") || Envelopes.isDate(schema.getProp("connect.name")))) {
      return LocalDate.ofEpochDay(days).toString();
    } else if (value instanceof Long count && type.contains("timestamp-")) {
      String unit = StringUtils.substringAfterLast(type, '-').toUpperCase(Locale.ROOT);
      String time = Instant.EPOCH.plus(count, ChronoUnit.valueOf(unit)).toString();
      return type.startsWith("local") ? StringUtils.chop(time) : time;
    }
    return value;
  }

  /** Avro's own list of numbers could not hold the times that they are turned into. */
  @Override
  protected Object newArray(Object old, int size, Schema schema) {
    return new ArrayList<>();
  }

  @Override
  protected Object readString(Object old, Schema schema, Decoder in) throws IOException {
    Utf8 text = in.readString(null);
    return Ids.decoder(UTF_8)
        .decode(ByteBuffer.wrap(text.getBytes(), 0, text.getByteLength()))
        .toString();
  }
}
