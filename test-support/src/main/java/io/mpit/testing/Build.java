package io.mpit.testing;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Where the checkout, the build and the JDK under test are. */
public final class Build {
    private Build() {}

    /** The root of the checkout. */
    public static Path root() {
        return Path.of(Objects.requireNonNull(System.getProperty("test.root"), "Maven sets the property test.root"));
    }

    /** The distribution as the {@code cli} module staged it: {@code bin}, {@code lib} and the rest. */
    public static Path distribution() {
        return root().resolve("cli/target/mpit");
    }

    /** The version that was built. */
    public static String version() throws IOException {
        return Files.readString(distribution().resolve("VERSION")).strip();
    }

    /** A program of the JDK that runs the tests, such as {@code java} or {@code jfr}. */
    public static Path jdkProgram(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name);
    }

    /** The folder or jar that holds a class. */
    public static Path classPathOf(Class<?> type) {
        try {
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
