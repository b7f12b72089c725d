package io.mpit.system.messages;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.system.messages.TroubledJob.Layout;
import io.mpit.testing.NetworkNamespace;
import io.mpit.testing.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** One job on both transports, disturbed for {@code -Dsoak.minutes=N}, holds no more at the end than once it is warm. */
@EnabledIfSystemProperty(named = "soak.minutes", matches = "\\d+")
class SoakTest {
    private static final int RANKS = 3;
    private static final int SAMPLES = 20;

    /** The columns that a rank prints after its number, and by how much each may grow. */
    private record Resource(String name, long slack) {}

    private static final List<Resource> RESOURCES = List.of(
            new Resource("KiB of live heap", 2 << 10),
            new Resource("KiB resident", 24 << 10),
            new Resource("descriptors", 0),
            new Resource("threads", 1));

    @Test
    @Timeout(value = 1, unit = TimeUnit.DAYS)
    void heapNativeMemoryDescriptorsAndThreadsStayFlat(@TempDir Path folder) throws IOException, InterruptedException {
        long nanosPerSample = Duration.ofMinutes(Long.getLong("soak.minutes")).toNanos() / SAMPLES;
        // With the whole heap resident from the start, what grows beside it is native memory.
        List<String> options = List.of("--set=comm_tcp_links=2", "-Xms64m", "-Xmx64m", "-XX:+AlwaysPreTouch");
        try (NetworkNamespace network = new NetworkNamespace();
                TroubledJob job = new TroubledJob(folder, network, 1, Layout.MIXED, RANKS, options)) {
            job.awaitInit();
            for (int sample = 1; sample <= SAMPLES; sample++) {
                for (long start = System.nanoTime(); System.nanoTime() - start < nanosPerSample; ) job.disturb();
                job.running.send(Traffic.Instruction.MEASURE.name());
                job.running.awaitLines("holds", sample * RANKS);
            }
            Result result = job.finish().succeeded();
            System.out.println(result.lines().getLast());
            job.assertNothingWentWrongOrIsLeft(result);
            for (int rank = 0; rank < RANKS; rank++) assertFlat(rank, result.lines());
        }
    }

    /** Compares the least of the second quarter with the least of the last, since a leak raises the floor. */
    private static void assertFlat(int rank, List<String> lines) {
        for (Resource resource : RESOURCES) {
            List<Long> values = lines.stream()
                    .filter(line -> line.startsWith("holds " + rank + " "))
                    .map(line -> Long.valueOf(line.split(" ", -1)[2 + RESOURCES.indexOf(resource)]))
                    .toList();
            System.out.println("rank " + rank + ", " + resource.name + ": " + values);
            assertThat(Collections.min(values.subList(SAMPLES * 3 / 4, SAMPLES)))
                    .as("rank %d, %s", rank, resource.name)
                    .isLessThanOrEqualTo(Collections.min(values.subList(SAMPLES / 4, SAMPLES / 2)) + resource.slack);
        }
    }
}
