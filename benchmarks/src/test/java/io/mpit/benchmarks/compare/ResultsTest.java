package io.mpit.benchmarks.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ResultsTest {
    @Test
    void aRatioIsTheMedianOfThoseWithinRounds() {
        Results results = new Results();
        double[][] rounds = {{100, 200}, {300, 330}, {100, 150}};
        for (double[] round : rounds) {
            results.add("mpit", Map.of("array_latency", round[0]));
            results.add("peer", Map.of("latency", round[1]));
            results.add("other", Map.of("stream", 1.0));
        }
        assertThat(results.table().lines().getLast().trim())
                .startsWith("array_latency")
                .endsWith("1.50x (1.10-2.00)");
    }

    @Test
    void onlyTimesAreFigures() {
        assertThat(Contender.parse(List.of("a 1.5", "sort_seconds 0.2500", "sort_checksum 12", "the answer is right")))
                .isEqualTo(Map.of("a", 1.5, "sort", 2.5e8));
    }
}
