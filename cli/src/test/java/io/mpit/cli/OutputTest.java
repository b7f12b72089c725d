package io.mpit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputTest {
    @TempDir
    Path folder;

    @Test
    void aFailureHalfwayLeavesTheOldFileAndNothingElse() throws IOException {
        Path file = Files.writeString(folder.resolve("report"), "old");

        assertThatIOException()
                .isThrownBy(() -> Output.writeBytes(file, out -> {
                    out.write(new byte[1 << 20]);
                    throw new IOException("the trace is damaged");
                }));

        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("report");
    }

    @Test
    void aPrivateFileStaysPrivateAndALinkStaysALink() throws IOException {
        Path file = Files.writeString(folder.resolve("report"), "the old text");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("latest"), file);

        Output.write(file, out -> out.write("a newer text"));
        Output.write(link, out -> out.write("newest"));

        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent("newest");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }
}
