package io.mpit.cli;

import io.mpit.job.JobIds;
import io.mpit.job.Placement;
import io.mpit.job.launch.JobLauncher;
import io.mpit.job.launch.Plan;
import io.mpit.job.launch.Program;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code mpit run}. */
@Command(
        name = "run",
        customSynopsis = "mpit run [-n N] [OPTIONS] [java] JAVA-ARGS",
        modelTransformer = MpirunOptions.Spellings.class,
        versionProvider = Main.Version.class,
        sortOptions = false,
        description = {
            "Starts a job of N ranks on this machine.",
            LaunchOptions.JAVA_ARGUMENTS,
            "In their place can stand any executable, such as a script that ends in 'mpit java'.",
            "Rank 0 reads the standard input. The exit status is that of the first rank to fail."
        })
final class RunCommand implements Callable<Integer> {
    @Option(
            names = {"-n", "-np"},
            paramLabel = "N",
            description = "The number of ranks. By default, one for each core.")
    private @Nullable Integer ranks;

    @Mixin
    private final LaunchOptions options = new LaunchOptions();

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "Ends the job, as a failure, once it has run this long.")
    private @Nullable Integer timeoutSeconds;

    @Mixin
    private final MpirunOptions mpirun = new MpirunOptions();

    @Option(names = "--version", versionHelp = true, description = "Shows the version.")
    boolean version;

    @Override
    public Integer call() throws IOException, InterruptedException {
        int slots = mpirun.slots();
        int size = Objects.requireNonNullElse(
                ranks, slots > 0 ? slots : Runtime.getRuntime().availableProcessors());
        JobLauncher.Options how = new JobLauncher.Options(
                size, mpirun.binding(), mpirun.tagOutput(), timeout(), Installation.commandName());
        Program program = options.program(mpirun.directory(), mpirun.variables());
        if (program.namesSecondProgram()) {
            throw new IllegalArgumentException(
                    "mpit run starts one program on all ranks; branch on the rank in main, or"
                            + " use mpirun with 'mpit java' before each program");
        }
        String name = Objects.requireNonNullElse(options.jobName(), program.name());
        Launch launch = new Launch(program, new Placement(name, JobIds.random(), 0, size, 0, size));
        mpirun.apply(launch);
        options.apply(launch);
        Plan plan = launch.finish();
        mpirun.noticeIgnored();
        return new JobLauncher(name, launch.placement().id(), plan, how).run();
    }

    private @Nullable Duration timeout() {
        if (timeoutSeconds == null) return null;
        if (timeoutSeconds < 1) throw new IllegalArgumentException("--timeout must be at least 1 second");
        return Duration.ofSeconds(timeoutSeconds);
    }
}
