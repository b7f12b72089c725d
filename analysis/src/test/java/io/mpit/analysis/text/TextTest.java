package io.mpit.analysis.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TextTest {
    @Test
    void quantitiesTakeTheUnitThatSuitsThem() {
        assertThat(List.of(0d, 1023d, 1023.9, 65_536d, 1_572_864d).stream().map(Units::bytes))
                .containsExactly("0 B", "1023 B", "1 KiB", "64 KiB", "1.5 MiB");
        assertThat(List.of(0.25, 999d, 999_999d, 12_345d).stream().map(Units::count))
                .containsExactly("0.25", "999", "1M", "12.3k");
        assertThat(List.of(850d, 12.5e6, 119e9, 200e9, 7500e9, 200_000e9).stream()
                        .map(Units::duration))
                .containsExactly("850 ns", "12.5 ms", "119 s", "3 min 20 s", "2 h 5 min", "2 d 7 h");
        assertThat(Units.percent(0.416)).isEqualTo("42%");
    }

    @Test
    void runsOfRanksAreJoined() {
        assertThat(Words.ranks(List.of(3))).isEqualTo("rank 3");
        assertThat(Words.ranks(List.of(8, 7, 0, 1, 2, 3, 200))).isEqualTo("ranks 0-3, 7, 8, 200");
        assertThat(Words.plural(1200, "message")).isEqualTo("1,200 messages");
    }

    @Test
    void aRowStaysOneLineWhateverItsCellsHold() {
        TextTable table = new TextTable()
                .right("RANK")
                .left("NAME")
                .row(10, "a\nb\033[2J")
                .row(2, "");
        assertThat(table.lines()).containsExactly("RANK  NAME", "  10  a\\nb\\u001b[2J", "   2");
    }
}
