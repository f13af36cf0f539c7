package dev.riftwatch;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.flink.annotation.Experimental;
import org.apache.flink.annotation.Internal;
import org.apache.flink.annotation.Public;
import org.apache.flink.annotation.PublicEvolving;
import org.junit.jupiter.api.Test;

class LayeringTest {
  /** Highest first. A package imports only from rows below its own. */
  private static final List<List<String>> ROWS =
      List.of(
          List.of("cli"),
          List.of("flink", "dashboard", "notify", "analysis", "feed"),
          List.of("monitor", "report", "kafka"),
          List.of("tracking", "drift", "input", "json", "synthetic"),
          List.of("community"),
          List.of("centrality", "coaction", "erasure"),
          List.of("state"),
          List.of("graph", "event"));

  /** The classes outside {@code flink.internal} that use Flink's internals, by what for. */
  private static final Map<String, Set<String>> EXTEND_FLINK =
      Map.of(
          "the embedded cluster", Set.of("LocalCluster", "ClosedMiniCluster"),
          "the connector's splits",
              Set.of("ResumableSource", "ResumingReader", "Resumption", "MarkedSplit"),
          "the connector's transactions",
              Set.of("GuardedSink", "GuardedCommitter", "ClaimingWriter", "QuietlyClosingWriter"),
          "the connector's serializer interface", Set.of("KafkaSinks"),
          "a source that can reach the JobManager", Set.of("BackfillKeepAlive"),
          "the stored outbox's compression", Set.of("CompressedMessages"));

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.riftwatch");

  @Test
  void everyClassBelongsToARow() {
    classes().should().resideInAnyPackage(packages(flatten(ROWS))).check(PRODUCT);
  }

  @Test
  void packagesImportOnlyFromRowsBelowTheirOwn() {
    for (int row = 0; row < ROWS.size(); row++) {
      for (String name : ROWS.get(row)) {
        String[] forbidden =
            packages(flatten(ROWS.subList(0, row + 1)).filter(n -> !n.equals(name)));
        noClasses()
            .that()
            .resideInAnyPackage(packages(Stream.of(name)))
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(forbidden)
            .allowEmptyShould(true)
            .check(PRODUCT);
      }
    }
  }

  @Test
  void theRoomsOfTrackingImportOnlyDownward() {
    List<String> rooms = List.of("lifecycle", "detect", "partition", "memory");
    for (int room = 0; room < rooms.size(); room++) {
      Stream<String> above = rooms.stream().limit(room).map("dev.riftwatch.tracking."::concat);
      noClasses()
          .that()
          .resideInAPackage("dev.riftwatch.tracking." + rooms.get(room))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(
              Stream.concat(Stream.of("dev.riftwatch.tracking"), above).toArray(String[]::new))
          .check(PRODUCT);
    }
  }

  @Test
  void noTwoClassesShareASimpleName() {
    // These are always written with their owner's name, and programs of users do so.
    Predicate<JavaClass> isPartOfAnApi =
        type -> type.isNestedClass() && type.getModifiers().contains(JavaModifier.PUBLIC);
    assertThat(
            PRODUCT.stream()
                .filter(type -> !type.isAnonymousClass() && !isPartOfAnApi.test(type))
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .isNotEmpty()
        .doesNotHaveDuplicates();
  }

  @Test
  void onlyOnePackageKnowsFlink() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.riftwatch.flink..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.flink..")
        .check(PRODUCT);
  }

  @Test
  void flinksInternalsAreUsedOnlyInNamedPlaces() {
    assertThat(
            PRODUCT.stream()
                .filter(user -> !user.getPackageName().equals("dev.riftwatch.flink.internal"))
                .filter(
                    user ->
                        user.getDirectDependenciesFromSelf().stream()
                            .anyMatch(
                                use ->
                                    isFlinksInternal(use.getTargetClass().getBaseComponentType())))
                .map(user -> user.getName().replaceAll(".*\\.|\\$.*", ""))
                .distinct())
        .containsExactlyInAnyOrderElementsOf(
            EXTEND_FLINK.values().stream().flatMap(Set::stream).toList());
  }

  @Test
  void algorithmsKnowNothingOfKafkaOrJson() {
    noClasses()
        .that()
        .resideInAnyPackage(
            packages(
                Stream.of(
                    "monitor",
                    "tracking",
                    "drift",
                    "state",
                    "community",
                    "centrality",
                    "coaction",
                    "erasure",
                    "graph",
                    "event")))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.kafka..", "com.fasterxml..", "dev.riftwatch.json..")
        .check(PRODUCT);
  }

  /** Flink promises nothing about a class that it has not marked. */
  private static boolean isFlinksInternal(JavaClass used) {
    if (!used.getName().matches("org\\.apache\\.flink\\.(?!annotation\\.).*")
        || Stream.of(Public.class, PublicEvolving.class, Experimental.class)
            .anyMatch(mark -> used.isAnnotatedWith(mark.getName()))) {
      return false;
    }
    return used.isAnnotatedWith(Internal.class.getName())
        || used.getEnclosingClass().map(LayeringTest::isFlinksInternal).orElse(true);
  }

  private static Stream<String> flatten(List<List<String>> rows) {
    return rows.stream().flatMap(List::stream);
  }

  private static String[] packages(Stream<String> names) {
    return names.map(name -> "dev.riftwatch." + name + "..").toArray(String[]::new);
  }
}
