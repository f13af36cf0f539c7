package dev.riftwatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.riftwatch.event.Parameter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FlagsTest {
  private static final Path SOURCES = Path.of("src/main/java/dev/riftwatch");

  private final List<String> flags =
      Riftwatch.commandLine().getSubcommands().values().stream()
          .flatMap(command -> command.getCommandSpec().optionsMap().keySet().stream())
          .filter(name -> name.startsWith("--"))
          .distinct()
          .toList();

  @Test
  void everyParameterPrintsAsAnOptionThatExists() {
    assertThat(Stream.of(Parameter.values()).map(Parameter::toString)).isSubsetOf(flags);
  }

  @Test
  void noOtherPackageNamesAnOption() throws IOException {
    // In code, two dashes are a decrement.
    Pattern inText = Pattern.compile("(\"|//|\\*).*(%s)\\b".formatted(String.join("|", flags)));
    try (Stream<Path> files = Files.walk(SOURCES)) {
      List<Path> others =
          files
              .filter(file -> Files.isRegularFile(file) && !file.startsWith(SOURCES.resolve("cli")))
              .toList();
      assertThat(others).isNotEmpty();
      for (Path file : others) {
        assertThat(Files.readAllLines(file).stream().filter(inText.asPredicate()))
            .as("%s", file)
            .isEmpty();
      }
    }
  }
}
