package dev.riftwatch.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.riftwatch.graph.Workers;
import dev.riftwatch.input.record.InputFormat;
import dev.riftwatch.input.record.Setting;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GraphLoaderTest {
  private static final PrintWriter NOWHERE = new PrintWriter(Writer.nullWriter());

  @TempDir Path folder;

  @Test
  void coActionTiesAccountsAndLeavesItemsOut() throws IOException {
    InputFormat format = InputFormat.DEFAULT.with(Setting.CO_ACTION, "PT60S");
    // An account may have the same id as an item.
    Path shares =
        Files.writeString(folder.resolve("shares.txt"), "d x 500\na x 0\nb x 20\nx x 50\n");

    Subject all =
        GraphLoader.load(
            List.of(shares), format, new Selection(null, null, null), Workers.SERIAL, NOWHERE);
    Selection late = new Selection(null, new Selection.Window(60_000, 20_000), null);

    assertThat(edges(all)).containsExactly("a-b", "a-x", "b-x");
    assertThat(edges(GraphLoader.load(List.of(shares), format, late, Workers.SERIAL, NOWHERE)))
        .containsExactly("a-x", "b-x");
  }

  private static List<String> edges(Subject subject) {
    List<String> edges = new ArrayList<>();
    subject
        .graph()
        .forEachEdge(
            (low, high, arc) ->
                edges.add(subject.names().name(low) + "-" + subject.names().name(high)));
    return edges;
  }
}
