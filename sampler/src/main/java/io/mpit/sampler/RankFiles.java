package io.mpit.sampler;

import static java.nio.file.attribute.PosixFilePermission.OWNER_READ;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The files that a job's ranks leave in a directory: one each, told apart from other kinds by a suffix. */
public final class RankFiles {
    private RankFiles() {}

    public static Path path(Path directory, int rank, String suffix) {
        return directory.resolve("rank-" + rank + suffix);
    }

    /** By rank. A folder that does not exist has none. */
    public static NavigableMap<Integer, Path> list(Path directory, String suffix) throws IOException {
        NavigableMap<Integer, Path> files = new TreeMap<>();
        if (!Files.isDirectory(directory)) return files;
        Pattern name = Pattern.compile("rank-(0|[1-9][0-9]{0,8})" + Pattern.quote(suffix));
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
            for (Path entry : entries) {
                Matcher matcher = name.matcher(entry.getFileName().toString());
                if (matcher.matches()) files.put(Integer.valueOf(matcher.group(1)), entry);
            }
        }
        return files;
    }

    /** Removes a rank's file of an earlier run; rank 0 also removes those of ranks that this run does not have. */
    public static void clear(Path directory, int rank, int size, String suffix) throws IOException {
        if (!Files.isDirectory(directory)) return;
        Files.deleteIfExists(path(directory, rank, suffix));
        if (rank != 0) return;
        for (Path file : list(directory, suffix).tailMap(size).values()) Files.deleteIfExists(file);
    }

    /** Clears an earlier run, and makes an empty file that only its owner can read. */
    public static Path create(Path directory, int rank, int size, String suffix) throws IOException {
        clear(Files.createDirectories(directory), rank, size, suffix);
        return createPrivate(path(directory, rank, suffix));
    }

    /** Makes a file, which must not exist, that only its owner can read. */
    public static Path createPrivate(Path file) throws IOException {
        if (!file.getFileSystem().supportedFileAttributeViews().contains("posix")) return Files.createFile(file);
        return Files.createFile(file, PosixFilePermissions.asFileAttribute(Set.of(OWNER_READ, OWNER_WRITE)));
    }
}
