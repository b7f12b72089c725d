package io.mpit.system.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.testing.Build;
import io.mpit.testing.Command;
import io.mpit.testing.Programs;
import io.mpit.testing.Result;
import io.mpit.testing.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive, unpacked in a path with spaces that any user can read. */
class ArchiveIT {
    private static final int OWNER = 65_534;
    private static final int STRANGER = 65_533;

    @TempDir
    static Path temporary;

    private static Path folder;
    private static Path home;

    @BeforeAll
    static void unpack() throws IOException {
        Files.setPosixFilePermissions(temporary, PosixFilePermissions.fromString("rwxr-xr-x"));
        folder = Files.createDirectory(temporary.resolve("my 'files'"));
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        Path archive = Build.root().resolve("cli/target/mpit-" + Build.version() + ".tar.gz");
        Command.of("tar", "xzf", archive).in(folder).run().succeeded();
        home = folder.resolve("mpit-" + Build.version());
        Path solver = Build.classPathOf(ArchiveIT.class).resolve("io/mpit/system/docs/Solver.java");
        command(home.resolve("shims/mpijavac"), "-d", "my classes", solver)
                .run()
                .succeeded();
    }

    @Test
    void theDemoRunsThroughALinkWithoutMaven() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link"), home.resolve("bin/mpit"));

        Result demo = command(link, "demo").run().succeeded();

        assertThat(demo.out()).containsIgnoringCase("waiting");
    }

    @Test
    void theHeaderCompiles() {
        Command.of(Programs.require("gcc"), "-fsyntax-only", "-x", "c", home.resolve("include/mpit_page.h"))
                .run()
                .succeeded();
    }

    @Test
    void bashCompletesAnOption() {
        String script = """
                source share/bash-completion/completions/mpit
                COMP_WORDS=(mpit run --instr) COMP_CWORD=2 COMP_LINE='mpit run --instr'
                _complete_mpit
                echo "${COMPREPLY[@]}"
                """;

        assertThat(Command.of(Programs.require("bash"), "-c", script)
                        .in(home)
                        .run()
                        .lines())
                .containsExactly("--instrument");
    }

    @Test
    void theFirstJobMakesACacheThatHoldsUntilAJarChanges() throws IOException {
        List<?> program = List.of("-verbose:class", "-cp", "my classes", "Solver");
        Path jar = home.resolve("lib/comm-mpi.jar");
        FileTime built = Files.getLastModifiedTime(jar);
        assertThat(mpit("run", "-n", 1, program).run().succeeded().out())
                .contains(" mpi.MPI source: shared objects file");

        Files.setLastModifiedTime(jar, FileTime.fromMillis(0));
        Result stale = mpit("java", program).run();
        Files.setLastModifiedTime(jar, built);

        assertThat(stale.succeeded().out()).contains(" mpi.MPI source: file:");
        assertThat(stale.err()).isEmpty();
    }

    @Test
    void flagsThatDoNotSuitTheCacheRunWithoutItAndWithoutAWord() {
        for (String flag : List.of("-Xshare:off", "-XX:+UseZGC", "-Xmx40g")) {
            Result result = mpit("run", "-n", 1, flag, "-cp", "my classes", "Solver")
                    .run()
                    .succeeded();

            assertThat(result.out() + result.err()).as(flag).isEqualTo("sum of ranks: 0\n");
        }
    }

    @Test
    void flagsInTheEnvironmentDoNotClashWithOurs() {
        String flags = "-Xshare:off -XX:+UseParallelGC";
        List<?> program = List.of("-cp", "my classes", "Solver");
        for (Command run : List.of(
                mpit("run", "-n", 1, program).env("JAVA_TOOL_OPTIONS", flags),
                mpit("run", "-n", 1, "-x", "JDK_JAVA_OPTIONS=" + flags, program))) {
            assertThat(run.run().succeeded().lines()).containsExactly("sum of ranks: 0");
        }
    }

    @Test
    void anOrdinaryUserRunsAJobOnOneCoreWithFewDescriptorsInTurkish() throws IOException {
        String cpu =
                Files.readString(Path.of("/proc/self/status")).replaceAll("(?s).*Cpus_allowed_list:\\s*(\\d+).*", "$1");
        Command run = mpit("run", "-n", 4, "--set", "INSTRUMENT=FULL", "--profile", "my profile")
                .under("sh", "-c", "ulimit -n 64; exec \"$@\" -cp 'my classes' Solver", "sh")
                .under(Programs.require("taskset"), "-c", cpu);

        Result result = as(OWNER, inLocale("tr", run)).run().succeeded();

        assertThat(result.lines()).containsExactly("sum of ranks: 6");
        String report = as(OWNER, mpit("report", "--json", "my profile"))
                .run()
                .succeeded()
                .out();
        for (String language : List.of("tr", "de")) {
            Command local = inLocale(language, mpit("report", "--json", "my profile"));
            assertThat(as(OWNER, local).run().succeeded().out()).isEqualTo(report);
        }
    }

    @Test
    void anotherUserCanReadNothingAndChangeNothing() {
        Command run = inLocale("de", mpit("run", "-n", 2, "-cp", "my classes", "Solver", "endless"));
        try (Running job = as(OWNER, run).start()) {
            job.awaitLine("sum of ranks");
            Path pages = pagesOf(OWNER);
            String limit = as(OWNER, mpit("get", "--rank", 0, "comm_eager_limit"))
                    .run()
                    .succeeded()
                    .out();
            String open = "find \"$0\" /tmp/mpit-job-* -prune -user " + OWNER + " -perm /077";

            Result get = as(STRANGER, mpit("get", "--page", pages, "comm_messages_sent"))
                    .run();
            Result set = as(STRANGER, mpit("set", "--page", pages, "comm_eager_limit", 1))
                    .run();

            assertThat(get.errorLine(1)).contains("permission denied");
            assertThat(set.errorLine(1)).contains("permission denied");
            assertThat(Command.of("sh", "-c", open, pages).run().lines())
                    .as("folders that others may open")
                    .isEmpty();
            assertThat(as(OWNER, mpit("get", "--rank", 0, "comm_eager_limit"))
                            .run()
                            .out())
                    .isEqualTo(limit);
            job.signal("TERM");
            job.await();
        }
    }

    private static Command as(int user, Command command) {
        List<?> prefix = List.of(Programs.require("setpriv"), "--reuid", user, "--regid", user, "--clear-groups");
        Programs.requireThat(
                Command.of(prefix, "test", "-x", Build.jdkProgram("java")).run().status() == 0,
                "permission to act as another user, who can run the JDK");
        return command.under(prefix).env("HOME", folder).env("MPIT_DIR", pagesOf(user));
    }

    private static Path pagesOf(int user) {
        return folder.resolve("mpit pages " + user);
    }

    private static Command inLocale(String language, Command command) {
        return command.env("JAVA_TOOL_OPTIONS", "-Duser.language=" + language);
    }

    private static Command mpit(Object... arguments) {
        return command(home.resolve("bin/mpit"), arguments);
    }

    private static Command command(Path program, Object... arguments) {
        return Command.of(program, List.of(arguments))
                .in(folder)
                .env("MPIT_DIR", folder.resolve("mpit pages"))
                .env("JAVA_HOME", System.getProperty("java.home"))
                .withoutEnv("JAVA_TOOL_OPTIONS");
    }
}
