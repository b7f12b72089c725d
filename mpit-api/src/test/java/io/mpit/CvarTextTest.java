package io.mpit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mpit.provider.Topic;
import io.mpit.testing.Fuzzing;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CvarTextTest {
    private static final Topic TOPIC = Topic.of("text", "");
    static final Map<String, Cvar> CVARS = Map.of(
            "size", TOPIC.cvar("size", "").size(0).cvar(),
            "integer", TOPIC.cvar("integer", "").range(-5, 1_000_000).integer(0).cvar(),
            "duration", TOPIC.cvar("duration", "").duration(Duration.ZERO).cvar(),
            "flag", TOPIC.cvar("flag", "").flag(false).cvar(),
            "choice", TOPIC.cvar("choice", "").choice(Scope.LOCAL).cvar(),
            "real", TOPIC.cvar("real", "").real(0, 0, 1).cvar(),
            "text", TOPIC.cvar("text", "").text("").cvar());

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            size     | 65536            | 65536
            size     | 64k              | 65536
            size     | 64 KiB           | 65536
            size     | '\ufeff64\u00a0KB\r'   | 65536
            size     | ６４k            | 65536
            size     | "64K"            | 65536
            size     | 65_536 bytes     | 65536
            size     | 1.5M             | 1572864
            size     | 1e3              | 1000
            size     | 0x10000          | 65536
            integer  | +007             | 7
            integer  | −5               | -5
            duration | 50us             | 50000
            duration | 50 µs            | 50000
            duration | 1.5 s            | 1500000000
            flag     | ON               | true
            flag     | 0                | false
            choice   | Group-Eq         | group_eq
            real     | .25              | 0.25
            real     | 1E-4             | 1.0E-4
            text     | ' As it is '     | ' As it is '
            """)
    void aValueIsReadAsPeopleTypeIt(String cvar, String typed, String plain) {
        assertThat(CVARS.get(cvar).parse(typed)).isEqualTo(plain);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            size     | ''                   | a size such as 65536, 64k or 64 KiB
            size     | 64 kilo              | a size such as
            size     | 1,5k                 | a size such as
            size     | -1                   | from 0 to
            size     | 0.3k                 | a whole number of bytes
            size     | 9999999999t          | from 0 to
            size     | 1e999999999          | from 0 to
            size     | 1e-999999999         | a whole number
            integer  | 1k                   | a whole number
            duration | 5 days               | a duration such as
            flag     | maybe                | one of false, true
            real     | 0,25                 | a number such as 0.25
            real     | NaN                  | a number such as 0.25
            real     | 1.01                 | from 0.0 to 1.0
            """)
    void anythingElseIsRefusedWithWhatIsExpected(String cvar, String typed, String expected) {
        assertThatThrownBy(() -> CVARS.get(cvar).parse(typed))
                .isInstanceOf(MpitException.class)
                .hasMessageStartingWith(cvar + " must be " + expected)
                .hasMessageEndingWith(", not '" + typed + "'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tr", "de", "ar"})
    void theLocaleDoesNotMatter(String language) {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.of(language));
        try {
            assertThat(CVARS.get("size").parse("1.5 KIB")).isEqualTo("1536");
            assertThat(CVARS.get("real").parse("0.25")).isEqualTo("0.25");
            assertThat(CVARS.get("size").environmentName()).isEqualTo("MPIT_SIZE");
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void noTextBreaksTheParser(@TempDir Path folder) throws IOException {
        Fuzzing.run(
                CvarTextFuzzTarget.class,
                folder,
                Stream.of("64 KiB", "1.5e3s", "on", "0x1f", "'group-eq'")
                        .map(text -> text.getBytes(StandardCharsets.UTF_8))
                        .toList());
    }
}
