package io.mpit.cli;

import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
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
        try (OutputStream stream = Files.newOutputStream(file)) {
            buffered(stream, content);
        }
    }

    private static void buffered(OutputStream stream, Content<OutputStream> content) throws IOException {
        OutputStream out = new BufferedOutputStream(stream, BUFFER_SIZE);
        content.writeTo(out);
        out.flush();
    }
}
