package io.mpit.cli;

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

/** Writes a result as UTF-8, whatever the locale. Unlike {@code System.out}, it does not hide a full disk. */
final class Output {
    /** A result that can be written. */
    interface Content {
        void writeTo(Writer out) throws IOException;
    }

    private Output() {}

    /** Writes to a file, or to standard output if it is null or "-". */
    static void write(@Nullable Path file, Content content) throws IOException {
        if (file == null || file.toString().equals("-")) {
            try {
                write(new FileOutputStream(FileDescriptor.out), content);
            } catch (IOException e) {
                // A reader such as head has had enough.
                if (!"Broken pipe".equals(e.getMessage())) throw e;
            }
            return;
        }
        Path parent = file.getParent();
        if (parent != null && !Files.isDirectory(parent)) Files.createDirectories(parent);
        try (OutputStream stream = Files.newOutputStream(file)) {
            write(stream, content);
        }
    }

    private static void write(OutputStream stream, Content content) throws IOException {
        Writer out = new BufferedWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8), 1 << 16);
        content.writeTo(out);
        out.flush();
    }
}
