package io.mpit.job.launch;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds a program as a shell would. */
final class Executables {
    private Executables() {}

    /** A name with a slash is a path from the directory; any other is looked for on the {@code PATH}. */
    static @Nullable Path find(String name, Path directory) {
        String folders = name.contains("/") ? "" : Objects.requireNonNullElse(System.getenv("PATH"), "");
        for (String folder : folders.split(File.pathSeparator, -1)) {
            Path file = directory.resolve(folder).resolve(name);
            if (Files.isRegularFile(file) && Files.isExecutable(file)) return file.toAbsolutePath();
        }
        return null;
    }
}
