package io.mpit.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.testing.Build;
import io.mpit.testing.Command;
import io.mpit.testing.MpitCommand;
import io.mpit.testing.Running;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The application's own jar, in which Spring's class loader finds the libraries. */
class RingApplicationTest {
    private static List<?> program() throws IOException {
        return List.of(
                "-Xmx128m",
                "-XX:TieredStopAtLevel=1",
                "-Dmpit.instrument=full",
                "-jar",
                Build.root().resolve("examples-spring/target/examples-spring-" + Build.version() + "-app.jar"));
    }

    @Test
    void onItsOwn(@TempDir Path folder) throws IOException {
        Command java = Command.of(Build.jdkProgram("java"), "--enable-native-access=ALL-UNNAMED", program());

        assertEachRankShowsItsCounts(new MpitCommand(folder).adopt(java), 1);
    }

    @Test
    void asTwoRanks(@TempDir Path folder) throws IOException {
        assertEachRankShowsItsCounts(new MpitCommand(folder).command("run", "-n", 2, program()), 2);
    }

    private static void assertEachRankShowsItsCounts(Command command, int size) throws IOException {
        try (Running job = command.start()) {
            job.awaitLines("has passed its messages", size);
            StringBuilder scrapes = new StringBuilder();
            for (String line : job.awaitLines("Tomcat started on port", size)) {
                String url =
                        "http://127.0.0.1:" + line.replaceAll(".* on port (\\d+).*", "$1") + "/actuator/prometheus";
                try (InputStream body = URI.create(url).toURL().openStream()) {
                    scrapes.append(new String(body.readAllBytes(), StandardCharsets.UTF_8));
                }
            }
            for (int rank = 0; rank < size; rank++) {
                assertThat(scrapes)
                        .containsPattern("mpit_comm_messages_sent_total\\{.*WORLD.*rank=\"" + rank + "\"} 100.0\n")
                        .containsPattern(
                                "mpit_comm_message_size_bytes_bucket\\{.*rank=\"" + rank + "\",le=\"8.0\"} 100\n");
            }
            job.closeInput();
            job.await().succeeded();
        }
    }
}
