package io.mpit.system.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.testing.Build;
import io.mpit.testing.Command;
import io.mpit.testing.MpitCommand;
import io.mpit.testing.Programs;
import io.mpit.testing.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunTest {
    private final Path folder;
    private final MpitCommand mpit;

    RunTest(@TempDir Path folder) {
        this.folder = folder;
        mpit = new MpitCommand(folder);
    }

    @Test
    void ranksExchangeValuesOfAnyLength() {
        Result result =
                mpit.run(3, List.of("--job", "a b\"c"), Exchange.class).run().succeeded();

        assertThat(result.lines()).hasSize(3).allMatch(line -> line.contains(" of 3, 3 here, job a b\"c, id "));
        assertThat(result.err()).isEmpty();
    }

    @Test
    void sixtyFourRanksRunOnAnyMachine() {
        Result result = mpit.run(64, List.of("-Xmx32m", "-XX:TieredStopAtLevel=1"), Ring.class)
                .run()
                .succeeded();

        assertThat(result.out() + result.err()).isEqualTo("64 ranks add up to 2016\n");
        assertThat(mpit.pages()).isEmptyDirectory();
    }

    @Test
    void theProgramsArgumentsArriveAsTheyWereTyped() {
        List<String> arguments = List.of("-n", "5", "--help", "", "a b", "@file", "--", "*", "naïve");

        for (String command : List.of("run -n 1", "java")) {
            Result result = mpit.command(
                            List.of(command.split(" ", -1)),
                            MpitCommand.program(Describe.class),
                            arguments.subList(0, arguments.size() - 1))
                    .under("sh", "-c", "exec \"$@\" \"$(printf 'na\\303\\257ve')\"", "sh")
                    .env("LC_ALL", "C.UTF-8")
                    .run();

            assertThat(result.succeeded().lines()).containsExactly(String.join("|", arguments));
        }
    }

    @Test
    void aScriptForOpenMpiWorksThroughTheShim() {
        List<String> variables = List.of(
                "$OMPI_COMM_WORLD_RANK",
                "$OMPI_COMM_WORLD_SIZE",
                "$OMPI_COMM_WORLD_LOCAL_RANK",
                "$OMPI_COMM_WORLD_LOCAL_SIZE",
                "$OMPI_UNIVERSE_SIZE",
                "$GIVEN",
                "$INHERITED");
        String options = "--allow-run-as-root -np 2 --oversubscribe -x GIVEN=a=b -x INHERITED --mca pml ob1"
                + " -mca plm_rsh_agent ssh --map-by core --rank-by slot --report-bindings -H localhost:4 java";

        Result result = mpit.adopt(Command.of(
                        Build.distribution().resolve("shims/mpirun"),
                        List.of(options.split(" ", -1)),
                        MpitCommand.program(Describe.class),
                        variables))
                .env("INHERITED", "c")
                .run()
                .succeeded();

        assertThat(result.lines()).containsExactlyInAnyOrder("0|2|0|2|2|a=b|c", "1|2|1|2|2|a=b|c");
        assertThat(result.errLines())
                .containsExactly("mpit: ignoring --mca pml ob1, --mca plm_rsh_agent ssh, --map-by core,"
                        + " --rank-by slot, --report-bindings");
    }

    @Test
    void aScriptCanStandBetweenTheLauncherAndTheJvm() throws IOException {
        Path script = folder.resolve("wrap it.sh");
        Files.writeString(
                script, "#!/bin/sh\nexec \"$1\" java -Dmine=r$OMPI_COMM_WORLD_RANK \"$2\" \"$3\" \"$4\" %mine\n");
        script.toFile().setExecutable(true);

        Result result = mpit.command(
                        "run",
                        "-N",
                        2,
                        "--wdir",
                        folder,
                        "./wrap it.sh",
                        MpitCommand.script(),
                        MpitCommand.program(Describe.class))
                .run();

        assertThat(result.succeeded().lines()).containsExactlyInAnyOrder("r0", "r1");
        assertThat(result.err()).isEmpty();
    }

    @Test
    void aProgramOnThePathRunsAndTheShimTellsItsVersion() throws IOException {
        Result shell = mpit.command("run", "-np", 2, "sh", "-c", "echo $OMPI_COMM_WORLD_RANK")
                .run();
        Result version = mpit.adopt(Command.of(Build.distribution().resolve("shims/mpirun"), "--version"))
                .run();

        assertThat(shell.succeeded().lines()).containsExactlyInAnyOrder("0", "1");
        assertThat(version.succeeded().lines()).containsExactly("mpit " + Build.version());
    }

    @Test
    void byDefaultEachCoreHasARankAndBindingGivesEachItsOwn() {
        Programs.require("taskset");
        int cores = Runtime.getRuntime().availableProcessors();

        Result result = mpit.command("run", "--bind-to", "hwthread", MpitCommand.program(Describe.class), "cpus")
                .run()
                .succeeded();

        assertThat(result.lines()).hasSize(cores).doesNotHaveDuplicates().allMatch(cpus -> cpus.matches("\\d+"));
    }

    @Test
    void settingsReachTheRanksAndTheLastWordWins() {
        List<String> options = List.of("--instrument", "full", "--set", "JOB-JOIN-TIMEOUT=2 min", "-Dmine=1");

        Result result = mpit.run(1, options, Describe.class, "$MPIT_INSTRUMENT", "$MPIT_JOB_JOIN_TIMEOUT", "%mine")
                .env("MPIT_INSTRUMENT", "off")
                .run();

        assertThat(result.succeeded().lines()).containsExactly("full|2 min|1");
    }

    @Test
    void allRanksUseTheAlgorithmThatRankZeroWasGiven() {
        String script =
                "[ $OMPI_COMM_WORLD_RANK = 0 ] && export MPIT_COMM_ALLREDUCE_ALGORITHM=reduce_scatter; exec \"$@\"";
        List<?> rank = List.of(MpitCommand.script(), "java", MpitCommand.program(LongSum.class));

        Result result =
                mpit.command("run", "-n", 3, "sh", "-c", script, "sh", rank).run();

        assertThat(result.succeeded().lines()).containsExactly("1800", "1800", "1800");
    }

    @Test
    void tooFewDescriptorsIsOneLineAndLeavesNoRank() {
        Result result = mpit.run(64, Trouble.class, "late")
                .under("sh", "-c", "ulimit -n 48; exec \"$@\"", "sh")
                .run()
                .exitedWith(1);

        assertThat(result.errLines().getFirst()).contains("Too many open files", "ulimit -n");
        assertThat(result.err()).doesNotContain("\tat ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            run -n 0 PROGRAM                      | the number of ranks must be from 1 to 4096, not 0
            run -n two PROGRAM                    | 'two' is not an int
            run -n 2                              | no program given
            run -n 2 org.acme.Missing             | cannot find the main class org.acme.Missing on the class path '.'
            java Missing.java                     | cannot find the file Missing.java
            java sh                               | sh is no class but a program
            run --instrumnet full PROGRAM         | unknown option '--instrumnet'; did you mean --instrument?
            run -Xmx1g -n 2 PROGRAM               | -n must come before the arguments for java
            run --set instrumnt=full PROGRAM      | did you mean instrument?
            run -Dmpit.instrument=much PROGRAM    | must be one of off, counters, full
            run -x MPIT_INSTRUMNT=off PROGRAM     | did you mean MPIT_INSTRUMENT?
            run -x MPIT_DIR=elsewhere PROGRAM     | the launcher needs MPIT_DIR too
            run --hostfile . PROGRAM              | is a folder
            run --tool org.acme.Missing PROGRAM   | cannot find the tool org.acme.Missing
            run --host localhost,far.invalid PROGRAM | put 'mpit java' after its own launcher
            run -n 1 PROGRAM : -n 2 java Other    | one program
            rum                                   | unknown command 'rum'; did you mean run?
            """)
    void aWrongCallGetsOneLine(String call, String cause) {
        List<?> words = List.of(call.split(" ", -1)).stream()
                .map(word -> word.equals("PROGRAM") ? MpitCommand.program(Exchange.class) : word)
                .toList();

        assertThat(mpit.command(words).in(folder).run().errorLine(2))
                .startsWith("mpit: ")
                .contains(cause);
    }

    @Test
    void anOldJdkGetsOneLine() throws IOException {
        Path java = Files.createDirectories(folder.resolve("old jdk/bin")).resolve("java");
        Files.writeString(java, "#!/bin/sh\n").toFile().setExecutable(true);
        Files.writeString(folder.resolve("old jdk/release"), "IMPLEMENTOR=\"x\"\nJAVA_VERSION=\"17.0.2\"\n");

        assertThat(mpit.command("classpath")
                        .env("MPIT_JAVA_HOME", folder.resolve("old jdk"))
                        .run()
                        .errorLine(1))
                .endsWith("which is not a JDK of version 25 or later");
        assertThat(mpit.command("run", java, MpitCommand.program(Exchange.class))
                        .run()
                        .errorLine(2))
                .contains("is Java 17.0.2, and ranks need 25 or later");
    }
}
