package io.mpit.system.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.mpit.Mpit;
import io.mpit.analysis.report.Reports;
import io.mpit.sampler.profile.Activity;
import io.mpit.sampler.profile.Profile;
import io.mpit.sampler.profile.ProfileFolder;
import io.mpit.sampler.profile.Profiler;
import io.mpit.sampler.profile.Slice;
import io.mpit.testing.MpitCommand;
import io.mpit.testing.Running;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunningJobTest {
    private static final Duration DEADLINE = Duration.ofMinutes(2);

    @Test
    void aJobIsProfiledFromInsideAndOutsideWhileItWaitsAndAfterItIsKilled(@TempDir Path folder) throws IOException {
        MpitCommand mpit = new MpitCommand(folder);
        ProfileFolder saved = new ProfileFolder(folder.resolve("profile"));
        List<Object> options = List.of("--profile", saved.path(), "--set", "profile_save_interval=200ms");
        try (Running job = mpit.run(2, options, Threaded.class).start()) {
            long pid = Long.parseLong(job.awaitLine("pid 1 ").substring("pid 1 ".length()));

            await().atMost(DEADLINE).untilAsserted(() -> {
                List<Slice> waits = new ArrayList<>();
                saved.forEach(profile -> waits.addAll(waitsForRank0(profile)));
                assertThat(waits)
                        .filteredOn(wait -> wait.call().equals("Comm.recv"))
                        .extracting(Slice::thread)
                        .contains("platform", "virtual");
            });

            try (Mpit attached = attach(mpit, pid);
                    Profiler profiler = Profiler.start(attached)) {
                await().atMost(DEADLINE)
                        .until(() -> waitsForRank0(profiler.profile()).size() == 2);
                assertThat(profiler.profile().origin().rank()).isEqualTo(1);

                Running.signal(pid, "KILL");
                assertThat(job.await().status()).isNotZero();
                assertThat(waitsForRank0(profiler.stop())).hasSize(2);
            }
        }

        assertThat(Reports.read(saved.path()).notes()).anyMatch(note -> note.contains("1 had not reached Finalize"));
    }

    private static Mpit attach(MpitCommand mpit, long pid) {
        File[] pages =
                mpit.pages().toFile().listFiles((_, name) -> name.matches(pid + "\\b.*\\.mpit|" + pid + "\\.mpit"));
        return Mpit.attach(pages[0].toPath());
    }

    private static List<Slice> waitsForRank0(Profile profile) {
        return profile.slices().stream()
                .filter(slice -> slice.activity() == Activity.LATE_SENDER && slice.peer() == 0)
                .toList();
    }
}
