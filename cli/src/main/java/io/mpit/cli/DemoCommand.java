package io.mpit.cli;

import io.mpit.analysis.report.Report;
import io.mpit.exporters.html.HtmlReport;
import io.mpit.exporters.text.TextReport;
import io.mpit.job.JobIds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** {@code mpit demo}: nothing but {@code run --profile} and {@code report}, on an example. */
@Command(
        name = "demo",
        description = "Runs a small solver on 4 ranks, then shows where the time went and who held the others up.")
final class DemoCommand implements Callable<Integer> {
    private static final String SOLVER = "io.mpit.examples.HaloSolver";

    /** Steps this long dwarf the scheduler's delays, so the uneven work stands out with fewer cores than ranks. */
    private static final String GRID_SIZE = "2000";

    private static final String STEPS = "300";

    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            description = "Where to keep the profile and the HTML report. By default, in a new temporary folder.")
    private @Nullable Path output;

    @Override
    public Integer call() throws IOException {
        Path folder = output == null ? newFolder() : output;
        Path uneven = folder.resolve("uneven");
        System.err.println("Spreading heat through a " + GRID_SIZE + " x " + GRID_SIZE
                + " plate on 4 ranks, with uneven shares ...");
        String[] run = run(uneven, "--uneven", "--quiet").toArray(String[]::new);
        // The solver exits with 1 unless it agrees with a serial run.
        int status = Commands.forCall(run).execute(run);
        if (status != ExitCode.OK) return status;

        Report report = Recordings.report(uneven);
        Recordings.print("The answer agrees with a serial run in every bit.\n\n" + TextReport.summary(report));
        Path html = folder.resolve("report.html");
        Output.write(html, out -> HtmlReport.write(report, null, out));
        Recordings.print(nextSteps(html, uneven, folder.resolve("even")));
        return ExitCode.OK;
    }

    /** {@code Files.createTempDirectory} would put twenty digits into each command that is shown. */
    private static Path newFolder() throws IOException {
        String id = JobIds.random();
        return Files.createDirectory(
                Path.of(System.getProperty("java.io.tmpdir"), "mpit-demo-" + id.substring(id.length() - 6)),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    private static List<String> run(Path profile, String... solverOptions) {
        String examples = shortened(Installation.jar("examples")).toString();
        List<String> words = new ArrayList<>(List.of("run", "-n", "4", "--profile", profile.toString()));
        words.addAll(List.of("-cp", examples, SOLVER));
        words.addAll(List.of(solverOptions));
        words.addAll(List.of(GRID_SIZE, STEPS));
        return words;
    }

    private static String nextSteps(Path html, Path uneven, Path even) {
        return """

                Try next
                --------
                # Read the whole report at %s, or here:
                %s
                # Follow the advice: share the plate evenly, and compare
                %s
                %s
                # See all that can be measured and set, and all commands
                %s
                %s
                """.formatted(
                        html.toUri(),
                        command(List.of("report", uneven.toString())),
                        command(run(even)),
                        command(List.of("report", even.toString(), "--compare", uneven.toString())),
                        command(List.of("vars")),
                        command(List.of("help")));
    }

    private static Path shortened(Path file) {
        Path here = Path.of("").toAbsolutePath();
        return file.startsWith(here) ? here.relativize(file) : file;
    }

    private static String command(List<String> words) {
        return quoted(Installation.commandName()) + " "
                + words.stream().map(DemoCommand::quoted).collect(Collectors.joining(" "));
    }

    /** Returns a word as a shell needs it. */
    private static String quoted(String word) {
        return word.matches("[\\w./:@%+=,-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
