package io.mpit.testing;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.junit.jupiter.api.Assumptions;

/** Outside programs that a test needs. A test without one is skipped, except in CI, where it fails. */
public final class Programs {
    private Programs() {}

    /** Finds a program on the {@code PATH} or in the system's {@code sbin} folders. */
    public static Path require(String name) {
        String folders = System.getenv("PATH") + File.pathSeparator + "/usr/sbin" + File.pathSeparator + "/sbin";
        Optional<Path> found = Arrays.stream(folders.split(File.pathSeparator))
                .map(folder -> Path.of(folder).resolve(name))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
        requireThat(found.isPresent(), "the program " + name);
        return found.orElseThrow();
    }

    /** Requires something else of the machine, such as a library or a permission. */
    public static void requireThat(boolean present, String what) {
        if (present) return;
        String message = "this test needs " + what;
        if ("true".equals(System.getenv("CI"))) throw new AssertionError(message);
        System.err.println("Skipped: " + message);
        Assumptions.abort(message);
    }
}
