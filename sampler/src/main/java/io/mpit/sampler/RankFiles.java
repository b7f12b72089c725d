package io.mpit.sampler;

import static java.nio.file.attribute.PosixFilePermission.OWNER_READ;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** The files that a job's ranks leave in a directory: one each, told apart from other kinds by a suffix. */
public final class RankFiles {
    private RankFiles() {}

    public static Path path(Path directory, int rank, String suffix) {
        return directory.resolve("rank-" + rank + suffix);
    }

    /** Makes an empty file that only its owner can read. Between them, the ranks remove the files of an earlier run. */
    public static Path create(Path directory, int rank, int size, String suffix) throws IOException {
        Files.createDirectories(directory);
        int stale = rank;
        while (Files.deleteIfExists(path(directory, stale, suffix)) || stale == rank) stale += size;

        return createPrivate(path(directory, rank, suffix));
    }

    /** Makes a file, which must not exist, that only its owner can read. */
    public static Path createPrivate(Path file) throws IOException {
        if (!file.getFileSystem().supportedFileAttributeViews().contains("posix")) return Files.createFile(file);
        return Files.createFile(file, PosixFilePermissions.asFileAttribute(Set.of(OWNER_READ, OWNER_WRITE)));
    }
}
