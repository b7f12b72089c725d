package io.mpit.system.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.testing.Command;
import io.mpit.testing.MpitCommand;
import io.mpit.testing.Programs;
import io.mpit.testing.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import mpi.MPI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs in what containers and shared machines offer. */
class HardPlacesTest {
    private static final String READ_ONLY_TMP = "mount --bind /tmp /tmp; mount -o remount,bind,ro /tmp";
    private static final String FILL = "cat /dev/zero >/dev/shm/filler 2>/dev/null || true";

    private final Path folder;
    private final MpitCommand mpit;

    HardPlacesTest(@TempDir Path folder) {
        this.folder = folder;
        mpit = new MpitCommand(folder);
    }

    @Test
    void eightRanksFitTheSharedMemoryOfAContainerWithNothingElseWritable() {
        Result result = withSharedMemory("64m", READ_ONLY_TMP, job(8)).succeeded();

        assertThat(result.lines()).startsWith("all arrived").noneMatch(line -> line.startsWith("left: "));
        assertThat(result.err()).isEmpty();
    }

    @Test
    void tinySharedMemoryIsDoneWithout() {
        assertRanOnWithAWarningPerRankAtMost(withSharedMemory("64k", "", job(2)));
    }

    @Test
    void fullSharedMemoryIsDoneWithout() {
        assertRanOnWithAWarningPerRankAtMost(withSharedMemory("1m", FILL, job(2)));
    }

    @Test
    void withNoRoomAnywhereTheJobFailsAndNamesTheFolderAndTheBytes() {
        Result result = withSharedMemory("64k", READ_ONLY_TMP, job(2)).exitedWith(MPI.ERR_PROC_ABORTED);

        assertThat(result.err()).containsPattern("no folder has the \\d+ bytes for a ring; /dev/shm/mpit-");
        assertThat(result.lines()).isEmpty();
    }

    @Test
    void withoutPermissionToTraceLargeMessagesGoAnotherWayUnremarked() {
        Command job = job(2, "guarded");
        if (System.getProperty("user.name").equals("root")) {
            List<?> drop = List.of(Programs.require("setpriv"), "--bounding-set=-sys_ptrace", "--inh-caps=-sys_ptrace");
            Programs.requireThat(Command.of(drop, "true").run().status() == 0, "permission to drop a capability");
            job.under(drop);
        }

        Result result = job.run().succeeded();

        assertThat(result.out()).matches("all arrived\ncopies refused: [1-9]\\d*\n");
        assertThat(result.err()).isEmpty();
    }

    @Test
    void aFolderForPagesMayBeFarTooLongForASocket() throws IOException {
        Path pages = Files.createDirectories(folder.resolve("a long name ".repeat(20), "x".repeat(200)));

        Result result = job(2).env("MPIT_DIR", pages).run().succeeded();

        assertThat(result.lines()).startsWith("all arrived");
        assertThat(result.err()).isEmpty();
        assertThat(pages).isEmptyDirectory();
    }

    private Command job(int ranks, Object... arguments) {
        return mpit.run(ranks, List.of("-Xmx64m"), AllPairs.class, arguments);
    }

    private static void assertRanOnWithAWarningPerRankAtMost(Result result) {
        assertThat(result.succeeded().lines()).startsWith("all arrived").noneMatch(line -> line.startsWith("left: "));
        assertThat(result.errLines()).hasSizeLessThanOrEqualTo(2).allMatch(line -> line.contains("/dev/shm/mpit-"));
    }

    /** Runs it with a {@code /dev/shm} of its own, and then lists what it has left there. */
    private static Result withSharedMemory(String size, String preparation, Command job) {
        List<?> unshare = List.of(Programs.require("unshare"), "--mount");
        List<?> mount = List.of("mount", "-t", "tmpfs", "tmpfs", "/dev/shm");
        Programs.requireThat(Command.of(unshare, mount).run().status() == 0, "permission to mount in a namespace");
        String script = """
                set -e
                mount -t tmpfs -o size=$0 tmpfs /dev/shm
                eval "$PREPARATION"
                "$@" || status=$?
                find /dev/shm ! -type d ! -name filler -printf 'left: %p\\n'
                exit ${status-0}
                """;
        return job.under(unshare, "sh", "-c", script, size)
                .env("PREPARATION", preparation)
                .withoutEnv("MPIT_DIR")
                .run();
    }
}
