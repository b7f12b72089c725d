package io.mpit.benchmarks.watch;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/**
 * Times scrapes and commands on a real job, as their user waits for them. From the root of a checkout:
 * {@code java -cp benchmarks/target/classes io.mpit.benchmarks.watch.WatchCosts 8 64 80}.
 */
public final class WatchCosts {
    private static final String MPIT = "cli/target/mpit/bin/mpit";
    private static final int EARLY_SCRAPES = 9;
    private static final int LATER_SCRAPES = 41;
    private static final int CALLS = 3;

    private final int ranks;

    private WatchCosts(int ranks) {
        this.ranks = ranks;
    }

    public static void main(String[] arguments) throws Exception {
        for (String ranks : arguments) new WatchCosts(Integer.parseInt(ranks)).measure();
    }

    private void measure() throws Exception {
        String name = "watched-" + ProcessHandle.current().pid();
        List<String> command =
                new ArrayList<>(List.of(MPIT, "run", "-n", "" + ranks, "--job", name, "--prometheus", "0"));
        command.addAll(List.of("-Xmx32m", "-cp", System.getProperty("java.class.path"), IdleRanks.class.getName()));
        Process job = new ProcessBuilder(command).redirectErrorStream(true).start();
        Path copies = Files.createTempDirectory("snapshot");
        try (BufferedReader output = job.inputReader()) {
            URL endpoint = URI.create(after("mpit: serving ", output)).toURL();
            after("ready", output);
            time("first scrape", 1, () -> scrape(endpoint));
            time("scrapes 2-10", EARLY_SCRAPES, () -> scrape(endpoint));
            time("later scrapes", LATER_SCRAPES, () -> scrape(endpoint));
            String text = new String(scrape(endpoint), StandardCharsets.UTF_8);
            long series = text.lines().filter(line -> !line.startsWith("#")).count();
            System.out.println(ranks + " ranks, series: " + series);
            time("snapshot", CALLS, () -> run("snapshot", "--job", name, copies.toString()));
            time("get", CALLS, () -> run("get", "--job", name, "comm_messages_sent"));
            time("queues", CALLS, () -> run("queues", "--job", name));
            job.getOutputStream().close();
            job.waitFor();
        } finally {
            job.destroy();
            try (Stream<Path> files = Files.list(copies)) {
                for (Path file : files.toList()) Files.delete(file);
            }
            Files.delete(copies);
        }
    }

    private static String after(String beginning, BufferedReader output) throws IOException {
        String line = output.readLine();
        if (line == null || !line.startsWith(beginning)) throw new IOException("the job printed: " + line);
        return line.substring(beginning.length());
    }

    private static byte[] scrape(URL endpoint) throws IOException {
        try (InputStream body = endpoint.openStream()) {
            return body.readAllBytes();
        }
    }

    private static int run(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(MPIT));
        command.addAll(List.of(arguments));
        int status = new ProcessBuilder(command)
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.INHERIT)
                .start()
                .waitFor();
        if (status != 0) throw new IOException(command + " ended with status " + status);
        return status;
    }

    private void time(String what, int times, Callable<?> action) throws Exception {
        double[] millis = new double[times];
        for (int i = 0; i < times; i++) {
            long start = System.nanoTime();
            action.call();
            millis[i] = (System.nanoTime() - start) / 1e6;
        }
        Arrays.sort(millis);
        System.out.printf(
                Locale.ROOT,
                "%d ranks, %s: median %.1f ms, worst %.1f ms%n",
                ranks,
                what,
                millis[times / 2],
                millis[times - 1]);
    }
}
