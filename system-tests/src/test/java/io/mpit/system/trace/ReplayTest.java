package io.mpit.system.trace;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.testing.Command;
import io.mpit.testing.MpitCommand;
import io.mpit.testing.Result;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
    private static final int RANKS = 3;

    @TempDir
    static Path directory;

    private static MpitCommand mpit;
    private static Path trace;
    private static String recorded;

    @BeforeAll
    static void recordARun() {
        mpit = new MpitCommand(directory);
        trace = directory.resolve("trace");
        recorded = run(List.of("--trace", trace)).run().succeeded().out();
    }

    private static Command run(List<?> options, Object... arguments) {
        return mpit.run(RANKS, options, MasterAndWorkers.class, arguments);
    }

    @Test
    void twentyReplaysGiveTheRecordedOutput() {
        assertThat(run(List.of()).run().succeeded().out())
                .as("a run that is no replay")
                .isNotEqualTo(recorded);

        for (int replay = 1; replay <= 20; replay++) {
            assertThat(run(List.of("--replay", trace)).run().succeeded().out())
                    .as("replay %d", replay)
                    .isEqualTo(recorded);
        }
    }

    @Test
    void aProgramThatDepartsFromTheRecordStopsAndSaysWhere() {
        Result result = run(List.of("--replay", trace), "depart").run();

        assertThat(result.status()).isNotZero();
        assertThat(result.err()).containsIgnoringCase("replay").contains("rank 0", "probe", "MasterAndWorkers.receive");
    }

    @Test
    void refusesWhatCannotBeReplayed() {
        assertThat(run(List.of("--replay", directory)).run().errorLine(2)).contains("holds none");
        assertThat(run(List.of("--replay", trace, "--trace", trace)).run().errorLine(2))
                .contains("would overwrite");
        assertThat(mpit.run(2, List.of("--replay", trace), MasterAndWorkers.class)
                        .run()
                        .errorLine(2))
                .contains("had 3 ranks, and this one has 2");
    }
}
