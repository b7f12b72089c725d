package io.mpit.testing;

import java.nio.file.Path;
import java.util.List;

/**
 * The {@code mpit} command as built, with a page directory of its own so that it sees no other test's jobs.
 *
 * <pre>{@code
 * MpitCommand mpit = new MpitCommand(tempDir);
 * try (Running job = mpit.run(2, List.of("--job", "ring"), Ring.class).start()) {
 *     job.awaitLines("ready", 2);
 *     String sent = mpit.command("get", "--rank", 0, "comm_messages_sent").run().succeeded().out();
 * }
 * }</pre>
 */
public final class MpitCommand {
    private final Path pages;

    /** Keeps its files in the given folder, usually a {@code @TempDir}. */
    public MpitCommand(Path temporary) {
        pages = temporary.resolve("pages");
    }

    /** The script itself, for a command line that another program runs. */
    public static Path script() {
        return Build.distribution().resolve("bin/mpit");
    }

    /** The {@code MPIT_DIR} of these commands. */
    public Path pages() {
        return pages;
    }

    /** {@code mpit ARGUMENTS}. */
    public Command command(Object... arguments) {
        return adopt(Command.of(script(), List.of(arguments)));
    }

    /** {@code mpit run} of a test's main class. */
    public Command run(int ranks, Class<?> main, Object... arguments) {
        return run(ranks, List.of(), main, arguments);
    }

    /** The same, with options of {@code run}, which may be followed by flags for the JVM. */
    public Command run(int ranks, List<?> options, Class<?> main, Object... arguments) {
        return command("run", "-n", ranks, options, program(main), List.of(arguments));
    }

    /** The arguments of {@code java} that name a test's main class. */
    public static List<String> program(Class<?> main) {
        return List.of("-cp", Build.classPathOf(main).toString(), main.getName());
    }

    /** Gives any command this page directory and the JDK under test. */
    public Command adopt(Command command) {
        return command.env("MPIT_DIR", pages).env("JAVA_HOME", System.getProperty("java.home"));
    }
}
