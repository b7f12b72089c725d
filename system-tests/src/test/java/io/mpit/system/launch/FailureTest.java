package io.mpit.system.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.PageInfo;
import io.mpit.Pages;
import io.mpit.testing.MpitCommand;
import io.mpit.testing.Result;
import io.mpit.testing.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.AnnotatedElementContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.io.TempDirFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FailureTest {
    private final MpitCommand mpit;

    /** Where pages lie by default, and where a job must leave nothing. */
    static final class InSharedMemory implements TempDirFactory {
        @Override
        public Path createTempDirectory(AnnotatedElementContext element, ExtensionContext test) throws IOException {
            return Files.createTempDirectory(Path.of("/dev/shm"), "junit-");
        }
    }

    FailureTest(@TempDir(factory = InSharedMemory.class) Path temporary) {
        mpit = new MpitCommand(temporary);
    }

    @AfterEach
    void removeThePagesKeptOnDisk() throws IOException {
        if (!Files.isDirectory(mpit.pages())) return;
        for (PageInfo page : Pages.list(mpit.pages())) {
            Files.delete(page.path());
            // This fails until the last page has gone.
            boolean _ = page.path().getParent().toFile().delete();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "exit, 7, rank 1 exited with status 7",
        "throw, 1, rank 1 exited with status 1",
        "abort, 42, rank 1 aborted the job with status 42",
        "forget, 1, rank 1 ended without calling Finalize while other ranks needed it",
        "skip-init, 1, rank 1 ended without calling Init while other ranks needed it"
    })
    void namesTheRankAndWhy(String kind, int status, String message) {
        Result result = mpit.run(2, Trouble.class, kind).run().exitedWith(status);

        assertThat(result.errLines()).contains("mpit: " + message);
        assertThat(mpit.pages()).isEmptyDirectory();
    }

    @Test
    void aRankThatNeverArrivesIsNamed() {
        Result result = mpit.run(2, List.of("--set", "job_join_timeout=1s"), Trouble.class, "late")
                .run()
                .exitedWith(1);

        assertThat(result.errLines()).contains("mpit: rank 1 did not reach Init within job_join_timeout");
    }

    @Test
    void forgettingFinalizeIsNoFailureWhenNobodyWaits() {
        Result result = mpit.run(2, Trouble.class, "all-forget").run().succeeded();

        assertThat(result.errLines()).containsExactly("mpit: ranks 0, 1 did not call Finalize");
    }

    @Test
    void ranksThatHaltGiveTheirStatusEveryTime() {
        List<Integer> statuses = IntStream.range(0, 50)
                .parallel()
                .mapToObj(run -> mpit.run(2, Trouble.class, "all-halt").run().status())
                .toList();

        assertThat(statuses).hasSize(50).containsOnly(3);
    }

    @Test
    void aKilledRankEndsTheOthersEvenIfOneIsStopped() {
        try (Running job = mpit.run(3, Trouble.class, "hang").start()) {
            Pids pids = Pids.announcedBy(job, 3);
            Running.signal(pids.ranks().get(0), "STOP");
            Running.signal(pids.ranks().get(2), "KILL");

            Result result = job.await().exitedWith(137);

            assertThat(result.errLines()).contains("mpit: rank 2 was killed by signal 9 (SIGKILL, status 137)");
            pids.awaitAllGone();
        }
    }

    @Test
    void twoQuickInterruptsLeaveNothing() {
        // A shell starts its background jobs with SIGINT ignored, and the tests may be one.
        try (Running job = mpit.run(2, Trouble.class, "hang")
                .under("env", "--default-signal=INT")
                .start()) {
            Pids pids = Pids.announcedBy(job, 2);
            Running.signal(pids.ranks().get(0), "STOP");
            job.signal("INT");
            job.signal("INT");

            assertThat(job.await().exitedWith(130).errLines()).contains("mpit: interrupted; all ranks have been ended");
            pids.awaitAllGone();
            assertThat(mpit.pages()).isEmptyDirectory();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"hang", "no-job"})
    void ranksDoNotOutliveAKilledLauncher(String kind) {
        try (Running job = mpit.run(2, Trouble.class, kind).start()) {
            Pids pids = Pids.announcedBy(job, 2);

            List<ProcessHandle> helpers = job.descendants();

            job.signal("KILL");

            pids.awaitAllGone();
            Pids.awaitGone(helpers);
            if (kind.equals("hang")) assertThat(mpit.pages()).isEmptyDirectory();
        }
    }

    @Test
    void theNextJobRunsAfterEverythingWasKilled() {
        try (Running job = mpit.run(2, Trouble.class, "hang").start()) {
            Pids.announcedBy(job, 2);
            List<ProcessHandle> all = job.descendants();
            job.signal("STOP");
            all.forEach(ProcessHandle::destroyForcibly);
            job.signal("KILL");
            Pids.awaitGone(all);
        }

        Result next = mpit.run(2, Ring.class).run().succeeded();

        assertThat(next.out() + next.err()).isEqualTo("2 ranks add up to 1\n");
    }

    @Test
    void aTimeLimitEndsTheJob() {
        Result result = mpit.run(2, List.of("--timeout", 1), Trouble.class, "late")
                .run()
                .exitedWith(1);

        assertThat(result.errLines()).contains("mpit: the job has run for its time limit of 1 s, and was ended");
    }
}
