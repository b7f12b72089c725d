package io.mpit.system.trace;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.mpit.testing.MpitCommand;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds {@code mpit report} against the times that the program took itself, so a busy machine changes both alike. */
class PlantedDelaysTest {
    @TempDir
    Path directory;

    private Path trace;
    private JsonNode report;
    private Map<String, Long> times;

    /** By kind, rank and cause, such as {@code late_sender 1<0}. */
    private final Map<String, JsonNode> findings = new HashMap<>();

    private void run(String scenario) throws IOException {
        MpitCommand mpit = new MpitCommand(directory);
        trace = directory.resolve("a trace");
        times = mpit.run(3, List.of("--trace", trace), PlantedDelays.class, scenario).run().succeeded().lines().stream()
                .map(line -> line.split(" "))
                .collect(toMap(words -> words[0], words -> Long.valueOf(words[1])));
        report = new ObjectMapper()
                .readTree(mpit.command("report", trace, "--json")
                        .run()
                        .succeeded()
                        .out());
        for (JsonNode wait : report.required("waitStates")) {
            findings.put(wait.get("kind").asText() + " " + wait.get("rank") + "<" + wait.get("causeRank"), wait);
        }
    }

    /** Calls are named {@code rank.number}. */
    private void assertLost(String finding, String fromCall, String toCall) {
        assertThat(findings.get(finding).get("nanos").asLong())
                .isCloseTo(times.get(toCall) - times.get(fromCall), withinPercentage(10));
    }

    @Test
    void aLateSender() throws IOException {
        run("late_sender");

        assertThat(findings).containsOnlyKeys("late_sender 1<0");
        assertLost("late_sender 1<0", "1.0", "0.0");
        assertThat(findings.get("late_sender 1<0").get("site").asText())
                .contains("PlantedDelays.transfer(PlantedDelays.java:");
        assertThat(report.get("traffic"))
                .map(JsonNode::toString)
                .containsExactly(
                        "{\"from\":0,\"to\":1,\"messages\":1,\"bytes\":8,\"waitNanos\":0}",
                        "{\"from\":1,\"to\":0,\"messages\":0,\"bytes\":0,\"waitNanos\":"
                                + findings.get("late_sender 1<0").get("nanos") + "}");
    }

    @Test
    void aLateReceiver() throws IOException {
        run("late_receiver");

        assertThat(findings).containsOnlyKeys("late_receiver 0<1");
        assertLost("late_receiver 0<1", "0.0", "1.0");
    }

    @Test
    void oneSlowRankBeforeAnAllreduce() throws IOException {
        run("slow_rank");

        assertThat(findings).containsOnlyKeys("wait_at_collective 0<1", "wait_at_collective 2<1");
        assertLost("wait_at_collective 0<1", "0.0", "1.0");
        assertLost("wait_at_collective 2<1", "2.0", "1.0");
    }

    @Test
    void aChainOfThree() throws IOException {
        run("chain");

        assertThat(findings).containsOnlyKeys("late_sender 1<0", "late_sender 2<1");
        assertLost("late_sender 1<0", "1.0", "0.0");
        assertLost("late_sender 2<1", "2.0", "1.1");
        assertThat(findings.get("late_sender 2<1").get("rootCauseRank").asInt()).isZero();
        assertThat(report.at("/criticalPath/0/rank").asText()).isEqualTo("0");
        assertThat(report.at("/criticalPath/0/region").asText()).isEqualTo("work");
        assertThat(new MpitCommand(directory)
                        .command("report", trace)
                        .run()
                        .succeeded()
                        .out())
                .contains("1. Rank 0 made ranks 1, 2 wait", "Critical path", "Traffic")
                .containsPattern("(?s)late_sender +2 +1 .*late_sender +1 +0 ");
    }

    @Test
    void messagesReceivedInTheWrongOrder() throws IOException {
        run("wrong_order");

        assertThat(findings).containsOnlyKeys("late_sender 2<0", "wrong_order 2<0");
        assertLost("late_sender 2<0", "2.0", "0.0");
        assertLost("wrong_order 2<0", "1.0", "0.0");
    }

    @Test
    void aBalancedProgramGetsNoFinding() throws IOException {
        // Equal work makes a run balanced only if the machine treats the ranks equally too; its own times say.
        long skewNanos = Long.MAX_VALUE;
        for (int attempt = 0; attempt < 10 && skewNanos > 30_000_000; attempt++) {
            findings.clear();
            run("balanced");
            skewNanos = LongStream.range(0, PlantedDelays.BALANCED_STEPS)
                    .map(this::skewOfStep)
                    .sum();
        }

        assertThat(findings).as("with a skew of %d ns", skewNanos).isEmpty();
    }

    private long skewOfStep(long step) {
        var starts =
                LongStream.range(0, 3).map(rank -> times.get(rank + "." + step)).summaryStatistics();
        return starts.getMax() - starts.getMin();
    }
}
