package io.mpit.job.launch;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Reads a class path as the JDK's commands do, where {@code lib/*} stands for the jars in {@code lib}. */
public final class ClassPaths {
    private ClassPaths() {}

    /** The same class path with no wildcard. */
    public static String expand(String classPath) {
        return entries(Path.of(""), classPath).stream()
                .map(entry -> entry.toString().isEmpty() ? "." : entry.toString())
                .collect(Collectors.joining(File.pathSeparator));
    }

    /** The folders and jars, as seen from a working directory. */
    static List<Path> entries(Path directory, String classPath) {
        List<Path> entries = new ArrayList<>();
        for (String entry : classPath.split(File.pathSeparator, -1)) {
            boolean wildcard = entry.equals("*") || entry.endsWith("/*");
            Path path = directory.resolve(wildcard ? entry.substring(0, entry.length() - 1) : entry);
            if (wildcard && Files.isDirectory(path)) {
                try (DirectoryStream<Path> jars = Files.newDirectoryStream(path, "*.{jar,JAR}")) {
                    jars.forEach(entries::add);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            } else {
                entries.add(path);
            }
        }
        return entries;
    }
}
