package dev.riftwatch.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.riftwatch.graph.Graph;
import dev.riftwatch.graph.GraphBuilder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** NetworKit and igraph, through {@code bench/peers.py}, and the graphs that both sides read. */
record Peers(String python, Path folder) {
  /** How long some work took, and a figure for how good its result is. */
  record Outcome(double seconds, double quality) {}

  /** A graph in a file, whose edges are listed in order of their lower and then higher end. */
  record Input(String name, Path file) {
    long edges() {
      return file.toFile().length() / Long.BYTES;
    }

    @Override
    public String toString() {
      return "%s, %,d edges".formatted(name, edges());
    }

    Graph read() throws IOException {
      IntBuffer ends = ByteBuffer.wrap(Files.readAllBytes(file)).asIntBuffer();
      GraphBuilder builder = new GraphBuilder();
      while (ends.hasRemaining()) {
        builder.add(ends.get(), ends.get());
      }
      return builder.build();
    }
  }

  /** A generated graph, which is kept for later runs. */
  Input generated(String kind, int size) throws IOException, InterruptedException {
    Path file = Files.createDirectories(folder).resolve(kind + "-" + size);
    if (!Files.exists(file)) {
      Path partial = folder.resolve("partial");
      run(kind, partial, size);
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    }
    return new Input(kind.equals("lfr") ? "LFR" : "R-MAT", file);
  }

  Input converted(Path edgeList) throws IOException, InterruptedException {
    Path file = Files.createTempFile(Files.createDirectories(folder), "given", "");
    file.toFile().deleteOnExit();
    run("convert", file, edgeList);
    return new Input(edgeList.getFileName().toString(), file);
  }

  Outcome measure(String command, Input input, Object... arguments)
      throws IOException, InterruptedException {
    String[] figures = run(command, input.file(), arguments).strip().split(" ", -1);
    return new Outcome(Double.parseDouble(figures[0]), Double.parseDouble(figures[1]));
  }

  private String run(String command, Path graph, Object... arguments)
      throws IOException, InterruptedException {
    List<String> words =
        new ArrayList<>(List.of(python, "bench/peers.py", command, graph.toString()));
    Arrays.stream(arguments).map(Object::toString).forEach(words::add);
    Process process =
        new ProcessBuilder(words).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(words + " failed; --python needs networkit, igraph and pandas");
    }
    return output;
  }
}
