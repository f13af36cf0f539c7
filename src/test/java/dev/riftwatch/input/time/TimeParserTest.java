package dev.riftwatch.input.time;

import static java.time.format.DateTimeFormatter.ISO_OFFSET_DATE_TIME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.riftwatch.event.UserException;
import dev.riftwatch.input.record.BadRecord;
import dev.riftwatch.input.record.InputFormat;
import dev.riftwatch.input.record.Remedy;
import dev.riftwatch.input.record.Setting;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeParserTest {
  private final TimeParser times = new TimeParser(InputFormat.DEFAULT);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2024-03-05T14:30:00Z",
        "2024-03-05 14:30:00",
        "2024-03-05t14:30:00z",
        "2024-03-05T14:30",
        "2024-03-05T14:30Z",
        "2024-03-05T14:30:00.000000999Z",
        "2024-03-05 14:30:00,000",
        "2024-03-05T20:00:00+05:30",
        "2024-03-05T15:30:00+0100",
        "2024-03-05 09:30:00-05",
        "2024-03-05 15:30:00 +0100",
        "2024-03-05 15:30:00 +0100 CET",
        "2024-03-05 14:30:00 UTC",
        "2024-03-05T15:30:00+01:00[Europe/Paris]",
        "2024/3/5 2:30 PM",
        "2024/3/5 14:30:00.0",
        "5 Mar 2024 15:30:00.000999 +0100",
        "20240305T143000Z",
        "Tue Mar 05 14:30:00 +0000 2024",
        "Tue Mar  5 14:30:00 2024",
        "Tue Mar  5 14:30:00 UTC 2024",
        "Tue, 5 Mar 2024 14:30:00 GMT",
        "Tue, 5 Mar 2024 06:30:00 -0800 (PST)",
        "Tue, 05 Mar 2024 09:30:00 EST",
        "Tue Mar 05 2024 15:30:00 GMT+0100 (Central European Standard Time)",
        "5 March 2024 14:30",
        "05-MAR-2024 14:30:00",
        "March 5, 2024, 2:30 pm",
        "1709649000",
        "1709649000.0004",
        "1.709649e9",
        "1709649000000",
        "1709649000000000",
        "1709649000000000999",
      })
  void readsEverySpellingThatLeavesNoDoubt(String text) throws BadRecord {
    assertThat(Instant.ofEpochMilli(times.parse(text))).isEqualTo("2024-03-05T14:30:00Z");
  }

  @ParameterizedTest
  @CsvSource({
    "2024-03-05, , , , 2024-03-05T00:00:00Z",
    "1289241911.72836, , , , 2010-11-08T18:45:11.728Z",
    "-0.0005, , , , 1969-12-31T23:59:59.999Z",
    "99999999999, , , , 5138-11-16T09:46:39Z",
    "100000000000, , , , 1973-03-03T09:46:40Z",
    "1500, ms, , , 1970-01-01T00:00:01.500Z",
    "1500000, us, , , 1970-01-01T00:00:01.500Z",
    "2024-07-01 12:00:00, , , Europe/Paris, 2024-07-01T10:00:00Z",
    "2024-07-01 12:00:00Z, , , Europe/Paris, 2024-07-01T12:00:00Z",
    "01/02/2024 13:00, , dd/MM/yyyy HH:mm, , 2024-02-01T13:00:00Z",
    "1/2/24, , M/d/yy, America/New_York, 2024-01-02T05:00:00Z",
    "2019, , yyyy, , 2019-01-01T00:00:00Z",
    "20240131, , yyyyMMdd, , 2024-01-31T00:00:00Z",
    "202401311205, , yyyyMMddHHmm, , 2024-01-31T12:05:00Z",
    "45322.4166666667, , excel, , 2024-01-31T10:00:00Z",
  })
  void followsTheOptions(String text, String unit, String pattern, String zone, String time)
      throws BadRecord {
    InputFormat format = InputFormat.DEFAULT;
    format = unit == null ? format : format.with(Setting.TIME_UNIT, unit);
    format = pattern == null ? format : format.with(Setting.TIME_FORMAT, pattern);
    format = zone == null ? format : format.with(Setting.TIME_ZONE, zone);
    assertThat(Instant.ofEpochMilli(new TimeParser(format).parse(text))).isEqualTo(time);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "13/02/2024",
        "2024-02-30",
        "2024-02-30T00:00:00Z",
        "2024-03-05T25:00:00",
        "12:00",
        "NaN",
        "1e999",
        "2024-03-05 14:30:00 IST",
        "Mon, 5 Mar 2024 14:30:00 GMT",
        "2024-03-05 14:30 PM",
        "2024-03-05T14:30:00+01:00+02",
        "-9e13"
      })
  void refusesTheRest(String text) {
    assertThatThrownBy(() -> times.parse(text)).isInstanceOf(BadRecord.class);
  }

  @Test
  void offersBothOrdersOfDayAndMonth() {
    assertThatThrownBy(() -> times.parse("01/02/2024 3:04:05 PM"))
        .isInstanceOfSatisfying(
            BadRecord.class,
            fault ->
                assertThat(fault.remedies)
                    .map(Remedy::value)
                    .containsExactly("d/M/yyyy h:mm:ss a", "M/d/yyyy h:mm:ss a"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"dd/MM/yyyy hh:mm", "DD/MM/YYYY", "dd/mm/yyyy", "%d/%m/%Y", "HH:mm", "yyyy-MM-DD"})
  void refusesPatternsThatWouldLosePartOfTheTime(String pattern) {
    assertThatThrownBy(() -> new TimeParser(InputFormat.DEFAULT.with(Setting.TIME_FORMAT, pattern)))
        .isInstanceOf(UserException.class)
        .hasMessageContaining(pattern);
  }

  @Test
  void theFastPathAgreesWithTheJdk() throws BadRecord {
    Random random = new Random(1);
    for (int i = 0; i < 5_000; i++) {
      OffsetDateTime time =
          Instant.ofEpochSecond(random.nextInt(), random.nextInt(1_000_000_000))
              .atOffset(ZoneOffset.ofTotalSeconds(900 * random.nextInt(-48, 49)));
      assertThat(times.parse(ISO_OFFSET_DATE_TIME.format(time)))
          .isEqualTo(time.toInstant().toEpochMilli());
    }
  }
}
