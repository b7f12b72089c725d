package io.mpit.benchmarks.profile;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Runs the built {@code mpit} command, with a temporary folder for what it records. */
final class Bench implements AutoCloseable {
    private static final Path HOME = Path.of("cli/target/mpit");

    private final Path folder;

    Bench() throws IOException {
        folder = Files.createTempDirectory("mpit-bench-");
    }

    Path file(String name) {
        return folder.resolve(name);
    }

    /** Runs an example and returns its output. */
    String run(int ranks, List<String> options, Class<?> example, List<String> arguments)
            throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of("run", "-n", Integer.toString(ranks)));
        words.addAll(options);
        words.addAll(List.of("-cp", HOME.resolve("lib/examples.jar").toString(), example.getName()));
        words.addAll(arguments);
        return mpit(words);
    }

    String mpit(List<String> arguments) throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(HOME.resolve("bin/mpit").toString());
        command.command().addAll(arguments);
        Process process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) throw new IOException(command.command() + " failed");
        return output;
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) Files.delete(file);
        }
    }
}
