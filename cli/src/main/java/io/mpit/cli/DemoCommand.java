package io.mpit.cli;

import io.mpit.analysis.report.Report;
import io.mpit.exporters.html.HtmlReport;
import io.mpit.exporters.text.TextReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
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

    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            description = "Where to keep the profile and the HTML report. By default, in a new temporary folder.")
    private @Nullable Path output;

    @Override
    public Integer call() throws IOException {
        Path folder = output == null ? Files.createTempDirectory("mpit-demo-") : output;
        Path profile = folder.resolve("uneven");
        String examples = Installation.jar("examples").toString();
        System.err.println("Solving a heat equation on 4 ranks, one of which has been given too much of the grid ...");
        String[] run = {
            "run", "-n", "4", "--job", "demo", "--profile", profile.toString(), "-cp", examples, SOLVER, "--uneven"
        };
        int status = Commands.forCall(run).execute(run);
        if (status != ExitCode.OK) return status;

        Report report = Recordings.report(profile);
        Output.write(null, out -> out.write("\n" + TextReport.summary(report)));
        Path html = folder.resolve("report.html");
        Output.write(html, out -> HtmlReport.write(report, null, out));
        Output.write(null, out -> out.write(nextSteps(folder, html, examples)));
        return ExitCode.OK;
    }

    private static String nextSteps(Path folder, Path html, String examples) {
        return """

                The whole report, for a browser: %2$s

                Try next
                --------
                # All the tables: lines, regions, sizes and latencies, queues, traffic
                %1$s report %3$s
                # Follow the advice, and compare
                %1$s run -n 4 --profile %4$s -cp %5$s %6$s
                %1$s report %4$s --compare %3$s
                # Everything that can be measured and set
                %1$s vars
                """.formatted(
                        quoted(Installation.commandName()),
                        html.toUri(),
                        quoted(folder.resolve("uneven").toString()),
                        quoted(folder.resolve("even").toString()),
                        quoted(examples),
                        SOLVER);
    }

    /** Returns a word as a shell needs it. */
    private static String quoted(String word) {
        return word.matches("[\\w./:@%+=,-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
