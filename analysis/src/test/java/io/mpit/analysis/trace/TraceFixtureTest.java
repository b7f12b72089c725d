package io.mpit.analysis.trace;

import static io.mpit.analysis.trace.WaitState.Kind.LATE_SENDER;
import static io.mpit.analysis.trace.WaitState.Kind.WAIT_AT_COLLECTIVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.mpit.analysis.trace.TraceAnalysis.Traffic;
import io.mpit.testing.Build;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The fixture is a real run of the system tests' {@code KnownTraffic}. A new format gets a new one beside it. */
class TraceFixtureTest {
    @Test
    void aTraceInFormatOneIsStillRead() throws IOException {
        Trace trace = Trace.open(Build.root().resolve("analysis/src/test/resources/trace-format-1"));

        TraceAnalysis analysis = TraceAnalysis.of(trace, _ -> {});

        assertThat(analysis.job()).isEqualTo("known");
        assertThat(analysis.spanNanos()).isEqualTo(141_320_276);
        assertThat(analysis.gaps().warnings()).isEmpty();
        assertThat(analysis.traffic())
                .containsExactly(
                        new Traffic(0, 1, 1, 8),
                        new Traffic(1, 2, 1, 8),
                        new Traffic(2, 0, 2, 400_008),
                        new Traffic(2, 1, 1, 12));
        assertThat(analysis.minorWaits())
                .extracting("kind", "rank", "causeRank", "nanos", "operation")
                .containsExactly(
                        tuple(LATE_SENDER, 0, 2, 30_893_271L, "recv"),
                        tuple(LATE_SENDER, 1, 2, 30_627_995L, "recv"),
                        tuple(WAIT_AT_COLLECTIVE, 0, 1, 18_026_996L, "barrier"),
                        tuple(WAIT_AT_COLLECTIVE, 2, 1, 8_696_229L, "barrier"),
                        tuple(LATE_SENDER, 1, 0, 313_757L, "wait"));
        WaitState inRegion = analysis.minorWaits().getLast();
        assertThat(inRegion.site()).isEqualTo("io.mpit.system.trace.KnownTraffic.main(KnownTraffic.java:36)");
        assertThat(inRegion.region()).isEqualTo("a*,b=c:\"d\" </b>%s%n ${a} \\ \u00e9\ud83d\ude00");
    }
}
