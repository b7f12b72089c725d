package io.mpit.cli;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;

import io.mpit.job.JobIds;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.jspecify.annotations.Nullable;

/** Writes a result to a file, or to standard output. Unlike {@code System.out}, it does not hide a full disk. */
final class Output {
    private static final int BUFFER_SIZE = 1 << 16;

    /** A result that can be written. */
    interface Content<T> {
        void writeTo(T out) throws IOException;
    }

    private Output() {}

    static boolean isStandard(@Nullable Path file) {
        return file == null || file.toString().equals("-");
    }

    static void print(Object text) throws IOException {
        write(null, out -> out.write(text.toString()));
    }

    /** Writes text as UTF-8, whatever the locale. */
    static void write(@Nullable Path file, Content<Writer> content) throws IOException {
        writeBytes(file, stream -> {
            Writer out = new BufferedWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8), BUFFER_SIZE);
            content.writeTo(out);
            out.flush();
        });
    }

    static void writeBytes(@Nullable Path file, Content<OutputStream> content) throws IOException {
        if (file == null || isStandard(file)) {
            try {
                buffered(new FileOutputStream(FileDescriptor.out), content);
            } catch (IOException e) {
                // A reader such as head has had enough.
                if (!"Broken pipe".equals(e.getMessage())) throw e;
            }
            return;
        }
        Path parent = file.getParent();
        if (parent != null && !Files.isDirectory(parent)) Files.createDirectories(parent);
        if (isSpecial(file) || !Files.isWritable(file.toAbsolutePath().resolveSibling(""))) {
            // Such as /dev/stdout, which may lead to a file that holds the job's output.
            boolean shared = file.startsWith("/dev") && !file.startsWith("/dev/shm");
            try (OutputStream stream = Files.newOutputStream(file, CREATE, shared ? APPEND : TRUNCATE_EXISTING)) {
                buffered(stream, content);
            }
        } else {
            replace(file, content);
        }
    }

    /** A device, a pipe or a link is written to, and never replaced. */
    static boolean isSpecial(Path file) {
        return Files.exists(file, NOFOLLOW_LINKS) && !Files.isRegularFile(file, NOFOLLOW_LINKS);
    }

    /** The file appears whole, so a reader finds no part of it and a failure leaves the old one. */
    private static void replace(Path file, Content<OutputStream> content) throws IOException {
        boolean exists = Files.exists(file);
        if (exists && !Files.isWritable(file)) throw new AccessDeniedException(file.toString());
        Path draft = file.resolveSibling("." + JobIds.random() + ".tmp");
        try {
            try (OutputStream stream = Files.newOutputStream(draft, CREATE_NEW)) {
                if (exists) Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
                buffered(stream, content);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static void buffered(OutputStream stream, Content<OutputStream> content) throws IOException {
        OutputStream out = new BufferedOutputStream(stream, BUFFER_SIZE);
        content.writeTo(out);
        out.flush();
    }
}
