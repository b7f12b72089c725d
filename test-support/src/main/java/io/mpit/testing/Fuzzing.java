package io.mpit.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * Runs Jazzer in a JVM of its own, with a fixed seed and under caps on time and memory. The module that calls it needs
 * Jazzer as a test dependency. {@code -Dfuzz.seconds=N} turns the short run into a long one.
 */
public final class Fuzzing {
    private static final int SHORT_RUN_SECONDS = 3;

    private Fuzzing() {}

    /**
     * Fails with the input that made the target throw, hang or run out of memory.
     *
     * @param target a class with {@code public static void fuzzerTestOneInput(byte[])}
     * @param folder an empty one, for the corpus and the findings
     * @param samples good inputs to start from
     */
    public static void run(Class<?> target, Path folder, List<byte[]> samples) throws IOException {
        Path corpus = Files.createDirectories(folder.resolve("corpus"));
        for (int i = 0; i < samples.size(); i++) Files.write(corpus.resolve("sample" + i), samples.get(i));
        int seconds = Integer.getInteger("fuzz.seconds", SHORT_RUN_SECONDS);
        Result result = Command.of(
                        Build.jdkProgram("java"),
                        List.of("-Xmx256m", "--enable-native-access=ALL-UNNAMED", "-XX:+EnableDynamicAgentLoading"),
                        List.of("-cp", System.getProperty("java.class.path"), "com.code_intelligence.jazzer.Jazzer"),
                        "--target_class=" + target.getName(),
                        "--instrumentation_includes=io.mpit.**",
                        List.of("-seed=1", "-max_total_time=" + seconds, "-timeout=120", "-rss_limit_mb=2048"),
                        corpus)
                .in(folder)
                .env("MPIT_DIR", folder.resolve("pages"))
                .deadline(Duration.ofSeconds(seconds).plusMinutes(3))
                .run()
                .succeeded();
        List<String> totals = result.errLines().stream()
                .filter(line -> line.startsWith("Done "))
                .toList();
        assertThat(totals).as("%s", result).hasSize(1);
        System.out.println(target.getSimpleName() + ": " + totals.getFirst());
    }
}
