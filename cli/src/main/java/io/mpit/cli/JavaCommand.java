package io.mpit.cli;

import io.mpit.job.Placement;
import io.mpit.job.launch.Program;
import io.mpit.job.launch.RankLauncher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code mpit java}. */
@Command(
        name = "java",
        customSynopsis = "mpit java [OPTIONS] JAVA-ARGS",
        modelTransformer = PassThrough.class,
        sortOptions = false,
        description = {
            "Runs one rank; put it after srun, mpiexec or mpirun.",
            LaunchOptions.JAVA_ARGUMENTS,
            "With no launcher, the process is a job of one."
        })
final class JavaCommand implements Callable<Integer> {
    @Mixin
    private final LaunchOptions options = new LaunchOptions();

    @Override
    public Integer call() throws IOException {
        Program program = options.program(Path.of(""), Map.of());
        if (!program.isJava()) {
            throw new IllegalArgumentException(
                    program.name() + " is no class but a program; put it before 'mpit java'");
        }
        Launch launch = new Launch(program, Placement.ofThisProcess(options.jobName(), program.name()));
        options.apply(launch);
        return RankLauncher.run(launch.finish(), launch.placement());
    }
}
