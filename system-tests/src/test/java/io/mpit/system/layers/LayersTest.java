package io.mpit.system.layers;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import io.mpit.testing.Build;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class LayersTest {
    /** For each module, the others that it may import. None may import mpit-impl. */
    private static final Map<String, List<String>> MAY_IMPORT = Map.ofEntries(
            Map.entry("mpit-api", List.of()),
            Map.entry("mpit-impl", List.of("mpit-api")),
            Map.entry("comm-transport", List.of("mpit-api")),
            Map.entry("comm-job", List.of("mpit-api")),
            Map.entry("comm-core", List.of("mpit-api", "comm-transport", "comm-job")),
            Map.entry("comm-mpi", List.of("mpit-api", "comm-core")),
            Map.entry("sampler", List.of("mpit-api")),
            Map.entry("analysis", List.of("mpit-api", "sampler")),
            Map.entry("exporters-micrometer", List.of("mpit-api")),
            Map.entry("exporters", List.of("mpit-api", "sampler", "analysis", "exporters-micrometer")),
            Map.entry("cli", List.of("mpit-api", "sampler", "analysis", "exporters", "comm-job")));

    static final List<String> MODULES = MAY_IMPORT.keySet().stream().sorted().toList();

    private static final List<String> INSIDE_A_RANK =
            List.of("mpit-api", "mpit-impl", "comm-transport", "comm-job", "comm-core", "comm-mpi", "sampler");

    private static final JavaClasses ALL = new ClassFileImporter()
            .importLocations(MODULES.stream().map(LayersTest::location).toList());

    @ParameterizedTest
    @FieldSource("MODULES")
    void aModuleImportsOnlyThoseBelowIt(String module) {
        List<String> forbidden = MODULES.stream()
                .filter(other ->
                        !other.equals(module) && !MAY_IMPORT.get(module).contains(other))
                .toList();

        noClasses()
                .that(in(List.of(module)))
                .should()
                .dependOnClassesThat(in(forbidden))
                .check(ALL);
    }

    @Test
    void aRankNeedsNoLibraryButHdrHistogram() {
        classes()
                .that(in(INSIDE_A_RANK))
                .should()
                .onlyDependOnClassesThat(resideInAnyPackage(
                        "io.mpit..",
                        "mpi",
                        "org.HdrHistogram",
                        "org.jspecify..",
                        "java..",
                        "javax..",
                        "jdk..",
                        "com.sun.."))
                .check(ALL);
    }

    @Test
    void onlyTheImplementationUsesTheApisInnerSide() {
        noClasses()
                .that(DescribedPredicate.not(in(List.of("mpit-api", "mpit-impl"))))
                .should()
                .dependOnClassesThat(resideInAnyPackage("io.mpit.spi.."))
                .check(ALL);
    }

    @Test
    void theCoreNeverReadsAVariableBack() {
        noClasses()
                .that(in(List.of("comm-core", "comm-mpi")))
                .should()
                .dependOnClassesThat()
                .haveNameMatching("io\\.mpit\\.(Session|PvarHandle|Snapshot)")
                .check(ALL);
    }

    @Test
    void everyPackageIsDescribedAndNullMarked() {
        assertThat(ALL.stream().map(JavaClass::getPackage).distinct())
                .filteredOn(found -> !found.getName().isEmpty())
                .allMatch(found -> found.isAnnotatedWith(NullMarked.class));
    }

    @Test
    void everyLibraryIsANamedModule() {
        assertThat(MODULES)
                .filteredOn(module -> !module.equals("cli"))
                .allMatch(module -> ModuleFinder.of(jar(module)).findAll().stream()
                        .noneMatch(found -> found.descriptor().isAutomatic()));
    }

    /** The JVM passes over a name that it does not find, so a renamed method would only make ranks slower. */
    @Test
    void everyCompileCommandNamesAMethod() throws IOException {
        List<String> methods = ALL.stream()
                .flatMap(type -> type.getMethods().stream())
                .map(method -> method.getOwner().getName() + "::" + method.getName())
                .toList();

        assertThat(Files.readAllLines(Build.distribution().resolve("libexec/compile-commands")))
                .filteredOn(line -> !line.isEmpty() && !line.startsWith("#") && !line.equals("quiet"))
                .map(line -> line.replaceFirst("^(dont)?inline ", "").replace("*", ".*"))
                .isNotEmpty()
                .allMatch(pattern ->
                        methods.stream().anyMatch(Pattern.compile(pattern).asMatchPredicate()));
    }

    private static DescribedPredicate<JavaClass> in(List<String> modules) {
        return DescribedPredicate.describe(
                "are in " + modules,
                type -> type.getSource().stream()
                        .map(source -> source.getUri().toString())
                        .anyMatch(uri -> modules.stream().anyMatch(module -> uri.contains("/" + module + ".jar!"))));
    }

    private static Location location(String module) {
        try (JarFile jar = new JarFile(jar(module).toFile())) {
            return Location.of(jar);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path jar(String module) {
        return Build.distribution().resolve("lib", module + ".jar");
    }
}
