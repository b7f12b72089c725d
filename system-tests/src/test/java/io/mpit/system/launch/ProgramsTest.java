package io.mpit.system.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.testing.Build;
import io.mpit.testing.Command;
import io.mpit.testing.MpitCommand;
import io.mpit.testing.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ways in which a user names a program. */
class ProgramsTest {
    private static final String HELLO = """
            public class Hello {
                public static void main(String[] arguments) throws mpi.MPIException {
                    mpi.MPI.Init(arguments);
                    System.out.println("one of " + mpi.MPI.COMM_WORLD.getSize());
                    mpi.MPI.Finalize();
                }
            }
            """;
    private static final String OLD_BINDINGS = """
            package mpi;
            public class MPI { static { System.loadLibrary("mpi_java"); } }
            """;

    @TempDir
    static Path folder;

    private static MpitCommand mpit;

    @BeforeAll
    static void compile() throws IOException {
        mpit = new MpitCommand(folder);
        Path source = Files.writeString(folder.resolve("Hello.java"), HELLO);
        Path mpijavac = Build.distribution().resolve("shims/mpijavac");
        mpit.adopt(Command.of(mpijavac, "-d", folder.resolve("classes"), source))
                .run()
                .succeeded();
    }

    @Test
    void theDefaultClassPathIsTheWorkingDirectory() {
        assertRuns(mpit.command("run", "-n", 2, "--wdir", "classes", "Hello").withoutEnv("CLASSPATH"));
    }

    @Test
    void theClassPathVariableIsKept() {
        assertRuns(mpit.command("run", "-np", 2, "java", "Hello").env("CLASSPATH", "classes"));
    }

    @Test
    void aSourceFileIsCompiled() {
        assertRuns(mpit.command("run", "-n", 2, "Hello.java"));
    }

    @Test
    void ourClassesWinOverOldOnesInAFatJar() throws IOException {
        Path old = Files.writeString(folder.resolve("MPI.java"), OLD_BINDINGS);
        jdkTool("javac", "-d", folder.resolve("old"), old);
        jdkTool(
                "jar",
                "cfe",
                folder.resolve("fat app.jar"),
                "Hello",
                "-C",
                folder.resolve("classes"),
                ".",
                "-C",
                folder.resolve("old"),
                ".");

        assertRuns(mpit.command("run", "-n", 2, "-jar", "fat app.jar"));
    }

    @Test
    void thePrintedClassPathIsEnoughForPlainJava() {
        String classPath = mpit.command("classpath").run().succeeded().out().strip() + ":classes";
        Command java =
                Command.of(Build.jdkProgram("java"), "--enable-native-access=ALL-UNNAMED", "-cp", classPath, "Hello");

        assertThat(mpit.adopt(java).in(folder).run().succeeded().lines()).containsExactly("one of 1");
    }

    private static void assertRuns(Command command) {
        Result result = command.in(folder).run().succeeded();
        assertThat(result.lines()).containsExactly("one of 2", "one of 2");
        assertThat(result.err()).isEmpty();
        assertThat(mpit.pages()).isEmptyDirectory();
    }

    private static void jdkTool(String name, Object... arguments) {
        String[] words = List.of(arguments).stream().map(String::valueOf).toArray(String[]::new);
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words))
                .isZero();
    }
}
