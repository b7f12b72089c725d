package io.mpit.cli;

import io.mpit.job.launch.Program;
import io.mpit.job.launch.UnknownOptionException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.UnmatchedArgumentException;

/** What {@code run} and {@code java} have in common: options, then the arguments of the {@code java} command. */
final class LaunchOptions {
    static final String JAVA_ARGUMENTS = "JAVA-ARGS are what java takes: '-cp DIR Main', '-jar app.jar' or 'Main.java',"
            + " with flags for the JVM before and the program's arguments after.";

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Spec
    private CommandSpec self;

    @Option(
            names = "--job",
            paramLabel = "NAME",
            description = "The job's name. By default, the cluster launcher's name for it, else the program's.")
    private @Nullable String jobName;

    // Each LaunchOption below is applied in turn.

    @Mixin
    final SettingOptions settings = new SettingOptions();

    // Watching the job while it runs.
    @Mixin
    final WatchOptions watching = new WatchOptions();

    // Profiling it.
    @Mixin
    final ProfileOption profile = new ProfileOption();

    // Tracing it.
    @Mixin
    final TraceOptions tracing = new TraceOptions();

    @Nullable
    String jobName() {
        if (jobName != null && jobName.isBlank()) throw new IllegalArgumentException("--job needs a name");
        return jobName;
    }

    /** The program, for ranks with that working directory and those variables on top of this process's. */
    Program program(Path directory, Map<String, String> variables) {
        String classPath = variables.getOrDefault("CLASSPATH", System.getenv("CLASSPATH"));
        try {
            return new Program(Installation.rankRuntime(), PassThrough.words(command), directory, classPath);
        } catch (UnknownOptionException e) {
            if (command.findOption(e.option().split("=", 2)[0]) != null) {
                throw new IllegalArgumentException(e.option() + " must come before the arguments for java", e);
            }
            throw new UnmatchedArgumentException(command.commandLine(), List.of(e.option()));
        }
    }

    void apply(Launch launch) throws IOException {
        for (CommandSpec mixin : self.mixins().values()) {
            ((LaunchOption) mixin.userObject()).apply(launch);
        }
    }
}
