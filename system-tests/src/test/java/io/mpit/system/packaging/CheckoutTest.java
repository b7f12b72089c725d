package io.mpit.system.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.testing.Build;
import io.mpit.testing.Command;
import io.mpit.testing.MpitCommand;
import io.mpit.testing.Programs;
import io.mpit.testing.Result;
import io.mpit.testing.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When {@code ./mpit} builds. Maven is played by a script that counts its calls. */
class CheckoutTest {
    private static final String MAVEN = """
            #!/bin/sh
            echo build >>builds
            if [ -e broken ]; then echo '[ERROR] a compiler error'; exit 1; fi
            mkdir -p cli/target/mpit/bin
            touch cli/target/mpit/VERSION
            echo 'echo "$@"' >cli/target/mpit/bin/mpit
            chmod +x cli/target/mpit/bin/mpit
            """;

    private final Path root;

    CheckoutTest(@TempDir Path temporary) {
        root = temporary.resolve("my checkout");
    }

    @BeforeEach
    void makeCheckout() throws IOException {
        for (String file : List.of(
                "mpit",
                "pom.xml",
                "cli/pom.xml",
                "cli/src/assembly/stage.xml",
                "cli/src/dist/libexec/find-jdk.sh",
                "cli/src/main/java/io/mpit/cli/Main.java",
                "shims/mpirun")) {
            Files.createDirectories(root.resolve(file).getParent());
            Files.copy(Build.root().resolve(file), root.resolve(file));
        }
        Files.writeString(root.resolve("mvn"), MAVEN).toFile().setExecutable(true);
    }

    @Test
    void manyCallsAtOnceBuildOnceAndOnlyAnEditBuildsAgain() throws IOException {
        Programs.require("flock");
        List<Running> calls = Stream.generate(() -> call().start()).limit(6).toList();
        for (Running call : calls) {
            try (call) {
                assertThat(call.await().succeeded().out()).isEqualTo("ps\n");
            }
        }
        assertThat(call().run().succeeded().err()).isEmpty();
        assertThat(builds()).isEqualTo(1);

        Files.setLastModifiedTime(root.resolve("cli/target/mpit/VERSION"), FileTime.fromMillis(0));
        call().run().succeeded();

        assertThat(builds()).isEqualTo(2);
    }

    @Test
    void aFailedBuildShowsItsErrorAndIsTriedAgain() throws IOException {
        Files.createFile(root.resolve("broken"));

        Result failed = call().run().exitedWith(1);
        Files.delete(root.resolve("broken"));

        assertThat(failed.err()).contains("a compiler error", "the build failed; see ");
        assertThat(call().run().succeeded().out()).isEqualTo("ps\n");
    }

    private Command call() {
        return new MpitCommand(root)
                .adopt(Command.of(root.resolve("mpit"), "ps"))
                .env("PATH", root + ":" + System.getenv("PATH"));
    }

    private int builds() throws IOException {
        return Files.readAllLines(root.resolve("builds")).size();
    }
}
