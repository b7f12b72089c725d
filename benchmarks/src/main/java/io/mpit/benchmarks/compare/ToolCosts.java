package io.mpit.benchmarks.compare;

import io.mpit.benchmarks.tools.Growth;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code benchmarks/run tools}. */
@Command(
        name = "benchmarks/run tools",
        showDefaultValues = true,
        description = "Measures the tool interface with JMH, beside Open MPI's, Micrometer and LongAdder.")
public final class ToolCosts implements Callable<Integer> {
    private static final String READ = "Reads.value open 1";
    private static final String OPEN_MPI_READ = "Open MPI's cheapest read";

    @Parameters(paramLabel = "PART", description = "Updates, Events, Reads or Growth, or one benchmark: Reads.value.")
    private List<String> parts = List.of("Updates", "Events", "Reads", "Growth");

    @Option(
            names = "--millis",
            paramLabel = "N",
            description = "The length of each of 4 warm-up and 5 timed iterations.")
    private int millis = 500;

    @Option(names = "--way", paramLabel = "WAY", split = ",", description = "The ways in to read through.")
    private String[] ways = {"open", "attach", "connect"};

    @Option(names = "--openmpi", paramLabel = "DIR", defaultValue = "${env:OPENMPI_HOME}", description = "Open MPI 5.")
    private @Nullable Path openMpi;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    @SuppressWarnings("UnusedVariable") // Picocli acts on it.
    private boolean help;

    private final Map<String, Double> nanos = new LinkedHashMap<>();

    private ToolCosts() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new ToolCosts()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException, RunnerException {
        for (String part : parts) {
            if (part.equals("Growth")) Growth.print();
            else measure(part);
        }
        if (nanos.containsKey(READ)) measureOpenMpi();
        compare(READ, OPEN_MPI_READ);
        compare("Updates.counter", "Updates.micrometer");
        compare("Updates.counterInTurn", "Updates.micrometerInTurn");
        compare("Updates.counter", "Updates.longAdder");
        return 0;
    }

    private void measure(String part) throws RunnerException {
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include("\\.tools\\." + part)
                .param("way", ways)
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .warmupIterations(4)
                .warmupTime(TimeValue.milliseconds(millis))
                .measurementIterations(5)
                .measurementTime(TimeValue.milliseconds(millis))
                .forks(1)
                .jvmArgs("--sun-misc-unsafe-memory-access=allow")
                .addProfiler(GCProfiler.class)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        for (RunResult result : new Runner(options.build()).run()) {
            BenchmarkParams params = result.getParams();
            String name = params.getBenchmark()
                    .substring(Growth.class.getPackageName().length() + 1);
            if (name.startsWith("Reads")) name += " " + params.getParam("way") + " " + params.getParam("scale");
            double median = result.getPrimaryResult().getStatistics().getPercentile(50);
            nanos.put(name, median);
            double bytes = result.getSecondaryResults().entrySet().stream()
                    .filter(figure -> figure.getKey().equals("gc.alloc.rate.norm"))
                    .mapToDouble(figure -> figure.getValue().getScore())
                    .sum();
            System.out.printf(Locale.ROOT, "%-28s %12.2f ns %10.0f B allocated%n", name, median, bytes);
        }
    }

    private void measureOpenMpi() throws IOException, InterruptedException {
        if (openMpi == null || !Files.isExecutable(openMpi.resolve("bin/mpicc"))) {
            System.err.println("Open MPI is left out: give its folder with --openmpi");
            return;
        }
        Path benchmarks = Path.of(System.getProperty("checkout"), "benchmarks");
        Path program = benchmarks.resolve("target/tool_costs");
        run(openMpi.resolve("bin/mpicc"), "-O2", "-o", program, benchmarks.resolve("src/main/c/tool_costs.c"));
        for (String line : run(
                openMpi.resolve("bin/mpirun"), "-n", 2, "--mca", "pml", "ob1", "--mca", "btl", "self,sm", program)) {
            System.out.println("Open MPI: " + line);
            if (line.startsWith("cheapest_read_ns ")) nanos.put(OPEN_MPI_READ, Double.valueOf(line.split(" ", 2)[1]));
        }
    }

    private static List<String> run(Object... words) throws IOException, InterruptedException {
        List<String> command = Stream.of(words).map(Object::toString).toList();
        return new Contender("Open MPI", command, Lineup.OPEN_MPI_ENVIRONMENT).run();
    }

    private void compare(String ours, String theirs) {
        Double own = nanos.get(ours);
        Double other = nanos.get(theirs);
        if (own != null && other != null) {
            System.out.printf(Locale.ROOT, "%s is %.1fx as fast as %s%n", ours, other / own, theirs);
        }
    }
}
