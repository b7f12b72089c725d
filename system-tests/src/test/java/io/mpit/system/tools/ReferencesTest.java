package io.mpit.system.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.testing.Build;
import io.mpit.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The reference pages of the tool interface agree with the code. */
class ReferencesTest {
    @Test
    void theVariablesAreThoseDeclared() throws IOException {
        String reference =
                Command.java(VariableReference.class).run().succeeded().out();
        Path page = Build.root().resolve("docs/variables.md");
        if (Boolean.getBoolean("update")) Files.writeString(page, reference);

        assertThat(page).as("the reference, which -Dupdate rewrites").hasContent(reference);
    }

    @Test
    void everyRuleHasARowAndItsTestsExist() throws IOException {
        assertThat(find("rules.md", "(?m)^\\| ([RD]\\d+) "))
                .isEqualTo(Stream.concat(numbered("R", 78), numbered("D", 12)).toList());

        List<String> tests = new ArrayList<>();
        for (String module : List.of("mpit-api", "mpit-impl", "system-tests")) {
            try (Stream<Path> files = Files.walk(Build.root().resolve(module + "/src/test/java"))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    String type = file.getFileName().toString().replace("java", "");
                    matches(Files.readString(file), "void (\\w+)\\(").forEach(method -> tests.add(type + method));
                }
            }
        }
        assertThat(find("rules.md", "`(\\w+Test\\.\\w+)`")).isNotEmpty().isSubsetOf(tests);
    }

    @Test
    void allFunctionsOfTheStandardAreMapped() throws IOException {
        assertThat(find("functions.md", "(?m)^\\| `(MPI_T_\\w+)`"))
                .doesNotHaveDuplicates()
                .hasSize(51);
    }

    @Test
    void ourSideOfTheCommonNamesExists() throws IOException {
        assertThat(find("common-names.md", "(?m)^\\| `(\\w+)`"))
                .isNotEmpty()
                .isSubsetOf(find("../docs/variables.md", "(?m)^\\| `(\\w+)`"));
    }

    private static Stream<String> numbered(String letter, int last) {
        return IntStream.rangeClosed(1, last).mapToObj(number -> letter + number);
    }

    private static List<String> find(String note, String pattern) throws IOException {
        return matches(Files.readString(Build.root().resolve("spec-notes").resolve(note)), pattern);
    }

    private static List<String> matches(String text, String pattern) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
