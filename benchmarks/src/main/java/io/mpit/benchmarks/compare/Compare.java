package io.mpit.benchmarks.compare;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code benchmarks/run}. */
@Command(
        name = "benchmarks/run",
        showDefaultValues = true,
        description = "Runs mpit and its peers in turn. For each figure it prints mpit's median time, and each peer's"
                + " time over mpit's: the median of the rounds, then the lowest and highest. Above 1x mpit is faster.")
public final class Compare implements Callable<Integer> {
    @Parameters(paramLabel = "SUITE", description = "Any of ${COMPLETION-CANDIDATES}.")
    private List<Suite> suites = List.of(Suite.values());

    @Option(names = "--rounds", paramLabel = "N", description = "How often each contender runs.")
    private int rounds = 5;

    @Option(
            names = "--openmpi",
            paramLabel = "DIR",
            defaultValue = "${env:OPENMPI_HOME}",
            description = "Open MPI 5, built with UCX.")
    private @Nullable Path openMpi;

    @Option(names = "--mpich", paramLabel = "DIR", defaultValue = "${env:MPICH_HOME}", description = "MPICH.")
    private @Nullable Path mpich;

    @Option(
            names = "--args",
            split = ",",
            paramLabel = "WORD",
            description =
                    "The programs' arguments: for the sweep and the collectives, the beginnings of the figures to measure.")
    private List<String> arguments = List.of();

    @Option(names = "--plot", paramLabel = "PNG", description = "Draws the sweep.")
    private @Nullable Path plot;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    @SuppressWarnings("UnusedVariable") // picocli acts on it.
    private boolean help;

    private Compare() {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new Compare())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws InterruptedException {
        Path root = Path.of(System.getProperty("checkout"));
        Lineup lineup = new Lineup(
                root, installed("Open MPI", "--openmpi", openMpi), installed("MPICH", "--mpich", mpich), arguments);
        int status = 0;
        for (Suite suite : suites) {
            try {
                compare(suite, lineup.of(suite));
            } catch (IOException e) {
                System.err.println(suite + " is left out: " + e.getMessage());
                status = 1;
            }
        }
        return status;
    }

    private void compare(Suite suite, List<Contender> contenders) throws IOException, InterruptedException {
        Results results = new Results();
        for (int round = 0; round < Math.max(rounds, 1); round++) {
            for (Contender contender : contenders) results.add(contender.name(), contender.measure());
        }
        System.out.println("== " + suite.name().toLowerCase(Locale.ROOT) + ", " + suite.ranks + " ranks");
        System.out.println(results.table());
        if (suite == Suite.SWEEP && plot != null) SweepPlot.write(results, plot);
    }

    private static @Nullable Path installed(String peer, String option, @Nullable Path home) {
        if (home != null && Files.isExecutable(home.resolve("bin/mpicc"))) return home;
        System.err.println(peer + " is left out: "
                + (home == null ? "give its folder with " + option : home + " has no bin/mpicc"));
        return null;
    }
}
