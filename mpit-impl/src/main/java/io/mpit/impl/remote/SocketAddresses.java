package io.mpit.impl.remote;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reaches a Unix socket whose path may be longer than the 107 bytes that an address can hold. */
final class SocketAddresses {
    /** Below the least limit of any system, with room for the terminator. */
    private static final int LONGEST = 100;

    /** Binds or connects. */
    interface Use {
        void with(UnixDomainSocketAddress address) throws IOException;
    }

    private SocketAddresses() {}

    static void use(Path socket, Use use) throws IOException {
        Path path = socket.toAbsolutePath();
        if (path.toString().getBytes(StandardCharsets.UTF_8).length <= LONGEST) {
            use.with(UnixDomainSocketAddress.of(path));
            return;
        }
        Path scratch = Files.createTempDirectory(Path.of("/tmp"), "mpit");
        Path link = scratch.resolve("d");
        try {
            Files.createSymbolicLink(link, requireNonNull(path.getParent()));
            use.with(UnixDomainSocketAddress.of(link.resolve(path.getFileName())));
        } finally {
            Files.deleteIfExists(link);
            Files.delete(scratch);
        }
    }
}
