package io.mpit.analysis.report;

import static io.mpit.sampler.profile.Activity.COMPUTING;
import static io.mpit.sampler.profile.Activity.LATE_SENDER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.mpit.analysis.profile.JobProfile;
import io.mpit.sampler.profile.Activity;
import io.mpit.sampler.profile.Frame;
import io.mpit.sampler.profile.Profile;
import io.mpit.sampler.profile.Slice;
import io.mpit.sampler.profile.Values;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** When a finding is made and when it is not, on profiles of four ranks that last a second. */
class ProfileFindingsTest {
    private static final long PERCENT = 10_000_000;

    @Test
    void aBalancedJobGetsNoFinding() {
        Report report = report(0, 3, 5, 8, 4);

        assertThat(report.findings()).isEmpty();
        assertThat(report.notes()).isEmpty();
    }

    @Test
    void waitsThatUnevenWorkExplainsAreChargedOnce() {
        assertThat(report(0, 60, 60, 0, 60).findings()).singleElement().satisfies(finding -> {
            assertThat(finding.title()).isEqualTo("Rank 2 held the others up");
            assertThat(finding.location()).isEqualTo("Solver.java:10");
            assertThat(finding.share()).isCloseTo(0.45, within(1e-6));
            assertThat(finding.advice()).endsWith("saves up to 450 ms of 1 s.");
        });
    }

    @Test
    void evenWaitsPointAtTheCall() {
        assertThat(report(0, 40, 40, 40, 40).findings()).singleElement().satisfies(finding -> {
            assertThat(finding.kind()).isEqualTo("late_sender");
            assertThat(finding.location()).isEqualTo("Solver.java:20");
        });
    }

    @Test
    void aLackOfCoresIsNotBlamedOnTheProgram() {
        Report report = report(40, 40, 40, 40, 40);

        assertThat(report.findings()).isEmpty();
        assertThat(report.notes()).singleElement().asString().startsWith("For 40% of the time, ranks were ready");
    }

    @Test
    void ranksThatLeftNoProfileAreNamed() {
        assertThat(report(0, 1, 1).notes()).singleElement().asString().startsWith("There is no profile of ranks 2, 3.");
    }

    private static Report report(int starvedPercent, int... waitingPercent) {
        return Reports.of(
                "run",
                JobProfile.of(IntStream.range(0, waitingPercent.length)
                        .mapToObj(rank -> profile(rank, waitingPercent[rank], starvedPercent))
                        .toList()));
    }

    private static Profile profile(int rank, int waitingPercent, int starvedPercent) {
        return new Profile(
                new Profile.Origin("solver", "id", rank, 4, "node", rank, "Solver"),
                new Profile.Span(Instant.EPOCH, 100 * PERCENT, starvedPercent * PERCENT, true),
                Map.of(),
                List.of(
                        slice(COMPUTING, "", 10, 100 - waitingPercent),
                        slice(LATE_SENDER, "Comm.recv", 20, waitingPercent)),
                List.of(),
                List.of(),
                Values.of(),
                List.of(),
                List.of(),
                List.of());
    }

    private static Slice slice(Activity activity, String call, int line, int percent) {
        List<Frame> stack = List.of(new Frame("Solver.main", "Solver.java", line, false));
        return new Slice("main", List.of(), activity, Slice.NO_PEER, call, stack, percent * PERCENT, percent);
    }
}
