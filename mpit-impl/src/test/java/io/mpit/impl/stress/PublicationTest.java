package io.mpit.impl.stress;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.impl.specimen.SpecimenProcess;
import io.mpit.testing.Programs;
import io.mpit.testing.Result;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PublicationTest {
    /** {@code -Dstress.millis=N} makes the run longer. */
    @Test
    void noForbiddenOutcomeOccurs(@TempDir Path folder) {
        Programs.requireThat(Runtime.getRuntime().availableProcessors() >= 2, "two processors");
        List<Object> options = List.of(
                "-c",
                2,
                "-f",
                1,
                "-fsm",
                1,
                "-iters",
                1,
                "-time",
                Integer.getInteger("stress.millis", 700),
                "-sc",
                false,
                "-af",
                "NONE",
                "-pth",
                false,
                "-strideSize",
                64,
                "-strideCount",
                4,
                "-jvmArgs",
                "-XX:+UseSerialGC");
        Result result = SpecimenProcess.java(org.openjdk.jcstress.Main.class, options)
                .in(folder)
                .env("MPIT_DIR", folder)
                .deadline(Duration.ofMinutes(5))
                .run()
                .succeeded();
        assertThat(result.out()).contains("5 planned; 5 passed, 0 failed, 0 soft errs, 0 hard errs");
    }
}
