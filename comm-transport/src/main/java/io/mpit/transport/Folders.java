package io.mpit.transport;

import java.io.IOException;
import java.net.ConnectException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** The folders that hold sockets and rings: making them private, and sweeping up after killed processes. */
final class Folders {
    static final FileAttribute<Set<PosixFilePermission>> PRIVATE_FILE = permissions("rw-------");

    private static final FileAttribute<Set<PosixFilePermission>> PRIVATE_FOLDER = permissions("rwx------");
    private static final long SWEEP_AGE_MILLIS = 60_000;

    private Folders() {}

    /** Makes the folder, for this user alone, if it is missing. */
    static void prepare(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) Files.createDirectories(folder, PRIVATE_FOLDER);
    }

    /** Throws unless the folder of {@code file}, which this process has just made, belongs to its user or to root. */
    static void requireTrusted(Path folder, Path file) throws IOException {
        var owner = Files.readAttributes(folder, PosixFileAttributes.class).owner();
        if (!owner.equals(Files.getOwner(file)) && !owner.getName().equals("root")) {
            remove(file);
            throw new IOException("it belongs to " + owner.getName());
        }
    }

    static void remove(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException leftForTheSweep) {
            // Nothing depends on the file being gone.
        }
    }

    /** Removes old sockets that nobody listens on, and the rings that their owners never handed over. */
    static void sweep(Path folder) {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                String name = file.getFileName().toString();
                if (name.endsWith(RingCarrier.SOCKET_SUFFIX) && isOld(file) && isDeaf(file)) {
                    String stem = name.substring(0, name.length() - RingCarrier.SOCKET_SUFFIX.length());
                    removeRings(folder, stem + ".");
                    remove(file);
                }
            }
        } catch (IOException sweptByAnother) {
            // The next start tries again.
        }
    }

    private static void removeRings(Path folder, String prefix) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                String name = file.getFileName().toString();
                if (name.startsWith(prefix) && name.endsWith(RingFile.SUFFIX)) remove(file);
            }
        }
    }

    private static boolean isOld(Path file) throws IOException {
        return System.currentTimeMillis() - Files.getLastModifiedTime(file).toMillis() > SWEEP_AGE_MILLIS;
    }

    private static boolean isDeaf(Path socket) {
        try (SocketChannel channel = SocketChannel.open(StandardProtocolFamily.UNIX)) {
            channel.configureBlocking(false);
            channel.connect(UnixDomainSocketAddress.of(socket));
            return false;
        } catch (IOException e) {
            return e instanceof ConnectException;
        }
    }

    private static FileAttribute<Set<PosixFilePermission>> permissions(String bits) {
        return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(bits));
    }
}
