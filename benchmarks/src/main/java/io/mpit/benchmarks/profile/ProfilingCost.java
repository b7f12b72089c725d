package io.mpit.benchmarks.profile;

import io.mpit.examples.HaloSolver;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** {@code ProfilingCost ROUNDS RANKS SOLVER-ARGS}: the solver's own time, with and without {@code --profile} in turn. */
public final class ProfilingCost {
    private static final String FIGURE = "solver_seconds ";

    private ProfilingCost() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        if (args.length < 2) throw new IllegalArgumentException("usage: ProfilingCost ROUNDS RANKS SOLVER-ARGS");
        double[] plain = new double[Integer.parseInt(args[0])];
        double[] profiled = new double[plain.length];
        int ranks = Integer.parseInt(args[1]);
        List<String> arguments = List.of(args).subList(2, args.length);
        try (Bench bench = new Bench()) {
            List<String> profile = List.of("--profile", bench.file("profile").toString());
            for (int round = 0; round < plain.length; round++) {
                plain[round] = seconds(bench.run(ranks, List.of(), HaloSolver.class, arguments));
                profiled[round] = seconds(bench.run(ranks, profile, HaloSolver.class, arguments));
            }
        }
        double ratio = summarise("profiled", profiled) / summarise("plain", plain);
        System.out.printf(Locale.ROOT, "cost %+.1f%%%n", 100 * (ratio - 1));
    }

    private static double seconds(String output) {
        String line = output.lines()
                .filter(each -> each.startsWith(FIGURE))
                .findFirst()
                .orElseThrow();
        return Double.parseDouble(line.substring(FIGURE.length()));
    }

    /** Prints the spread, and returns the median. */
    private static double summarise(String name, double[] seconds) {
        Arrays.sort(seconds);
        double median = seconds[seconds.length / 2];
        System.out.printf(
                Locale.ROOT,
                "%s: median %.3f s, from %.3f to %.3f%n",
                name,
                median,
                seconds[0],
                seconds[seconds.length - 1]);
        return median;
    }
}
