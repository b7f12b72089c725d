package io.mpit.spi;

import io.mpit.ErrorCode;
import io.mpit.MpitException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;

/** Where this user's processes keep the files that they share. Transports need it even where there are no pages. */
public final class Home {
    public static final String VARIABLE = "MPIT_DIR";

    private Home() {}

    /** {@code MPIT_DIR}, or a folder of this user's in memory. */
    public static Path folder() {
        String given = System.getenv(VARIABLE);
        try {
            if (given != null && !given.isBlank()) {
                return Path.of(given).toAbsolutePath();
            }
            Path memory = Path.of("/dev/shm");
            Path parent = Files.isDirectory(memory) ? memory : Path.of(System.getProperty("java.io.tmpdir"));
            return parent.resolve("mpit-" + user().getName());
        } catch (IOException | InvalidPathException e) {
            throw new MpitException(
                    ErrorCode.CANNOT_INIT, "cannot tell where pages are kept; set MPIT_DIR (" + e + ")");
        }
    }

    /** The user that this process runs as. The property user.name can be set, and is "?" in many containers. */
    public static UserPrincipal user() throws IOException {
        Path self = Path.of("/proc/self");
        return Files.getOwner(Files.exists(self) ? self : Path.of(System.getProperty("user.home")));
    }
}
