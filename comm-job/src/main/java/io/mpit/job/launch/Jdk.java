package io.mpit.job.launch;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;

/** Finds the {@code java} command for ranks. */
final class Jdk {
    private static final int OLDEST = 25;

    private Jdk() {}

    static Path ownJava() {
        return Path.of(System.getProperty("java.home"), "bin", "java");
    }

    /** A command that the user named by its path. One in a JDK that is too old is refused; a wrapper is trusted. */
    static Path chosenJava(String path) {
        Path java = Path.of(path).toAbsolutePath();
        if (!Files.isExecutable(java)) throw new BadLaunchException("cannot run " + path + ": no such program");
        try {
            Path real = java.toRealPath();
            Path release = real.resolveSibling("../release");
            if (!Files.exists(release)) return java;
            Properties facts = new Properties();
            try (InputStream in = Files.newInputStream(release)) {
                facts.load(in);
            }
            String version = facts.getProperty("JAVA_VERSION", "\"0\"").replace("\"", "");
            if (Integer.parseInt(version.split("\\D", 2)[0]) < OLDEST) {
                throw new BadLaunchException(path + " is Java " + version + ", and ranks need " + OLDEST
                        + " or later; write plain 'java' to use the JDK that mpit found");
            }
            return real;
        } catch (IOException e) {
            throw new BadLaunchException("cannot read the version of " + path + ": " + e.getMessage(), e);
        }
    }
}
