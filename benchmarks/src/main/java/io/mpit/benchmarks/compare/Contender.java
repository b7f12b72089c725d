package io.mpit.benchmarks.compare;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A command that runs a suite's work on one implementation. */
record Contender(String name, List<String> command, Map<String, String> environment) {
    /** The figure of a program that prints none: the time from its launch to its end. */
    private static final String WHOLE_JOB = "whole_job";

    private static final String SECONDS = "_seconds";
    private static final Duration DEADLINE = Duration.ofMinutes(3);

    /** Nanoseconds by figure, in the order printed. */
    Map<String, Double> measure() throws IOException, InterruptedException {
        long start = System.nanoTime();
        List<String> lines = run();
        Map<String, Double> figures =
                lines.isEmpty() ? Map.of(WHOLE_JOB, System.nanoTime() - (double) start) : parse(lines);
        if (figures.isEmpty()) throw new IOException(name + " printed no figure: " + lines);
        return figures;
    }

    /** Returns the lines of its standard output. */
    List<String> run() throws IOException, InterruptedException {
        Path output = Files.createTempFile("contender", ".txt");
        try {
            ProcessBuilder builder = new ProcessBuilder(command)
                    .redirectOutput(output.toFile())
                    .redirectError(ProcessBuilder.Redirect.INHERIT);
            builder.environment().putAll(environment);
            Process process = builder.start();
            if (!process.waitFor(DEADLINE)) {
                process.destroy();
                throw new IOException(name + " did not finish in " + DEADLINE.toMinutes() + " minutes");
            }
            if (process.exitValue() != 0) throw new IOException(name + " failed: " + String.join(" ", command));
            return Files.readAllLines(output);
        } finally {
            Files.delete(output);
        }
    }

    static Map<String, Double> parse(List<String> lines) {
        Map<String, Double> figures = new LinkedHashMap<>();
        for (String line : lines) {
            String[] words = line.split(" ", -1);
            if (words.length != 2 || !words[1].matches("\\d+\\.\\d+")) continue;
            double unit = words[0].endsWith(SECONDS) ? 1e9 : 1;
            figures.put(words[0].replace(SECONDS, ""), Double.parseDouble(words[1]) * unit);
        }
        return figures;
    }
}
