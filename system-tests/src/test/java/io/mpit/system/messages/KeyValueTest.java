package io.mpit.system.messages;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.examples.keyvalue.Client;
import io.mpit.examples.keyvalue.Server;
import io.mpit.testing.Build;
import io.mpit.testing.Command;
import io.mpit.testing.Result;
import io.mpit.testing.Running;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The transport stands alone: these programs have only its jar and the interface's. */
class KeyValueTest {
    @TempDir
    Path folder;

    @Test
    void clientsComeAndGoOverBothTransports() throws IOException {
        try (Running server = java(Server.class, false).start()) {
            server.awaitLine("serving");
            assertThat(ask(false, "put", "greeting", "good day").succeeded().out())
                    .isEmpty();
            assertThat(ask(true, "get", "greeting").succeeded().lines()).containsExactly("good day");
            assertThat(ask(true, "get", "other").errorLine(1)).isEqualTo("no such key: other");
            server.awaitLines("left", 3);
            String invitation = Files.readString(folder.resolve("invitation"));
            ask(false, "stop").succeeded();

            assertThat(server.await().succeeded().lines())
                    .filteredOn(line -> line.contains(" came by "))
                    .map(line -> line.split(" came by ", 2)[1])
                    .containsExactly("shm", "tcp", "tcp", "shm");
            Files.writeString(folder.resolve("invitation"), invitation);
            assertThat(ask(false, "get", "greeting").errorLine(1)).startsWith("the server has gone");
        }
    }

    private Result ask(boolean tcp, String... request) {
        return java(Client.class, tcp, request).run();
    }

    private Command java(Class<?> main, boolean tcp, String... arguments) {
        String jars = Stream.of("examples", "comm-transport", "mpit-api")
                .map(name ->
                        Build.distribution().resolve("lib/" + name + ".jar").toString())
                .collect(Collectors.joining(File.pathSeparator));
        return Command.of(
                Build.jdkProgram("java"),
                List.of("--enable-native-access=ALL-UNNAMED", "-Xmx32m", "-XX:TieredStopAtLevel=1"),
                List.of("-Dtcp=" + tcp, "-Djava.io.tmpdir=" + folder, "-cp", jars, main.getName()),
                folder.resolve("invitation"),
                List.of(arguments));
    }
}
