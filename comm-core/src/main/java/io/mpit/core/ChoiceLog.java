package io.mpit.core;

import io.mpit.core.Choices.Kind;
import io.mpit.job.Job;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.jspecify.annotations.Nullable;

/**
 * The file of one rank's {@link Choices}, big-endian. A log that is cut short holds up to its last whole record.
 *
 * <pre>
 * header   magic:64  version:32  rank:32  ranks:32
 * record   kind:8  argument:64  outcome:64  repeats:64
 * </pre>
 */
final class ChoiceLog {
    private static final long MAGIC = 0x6d70_6974_6368_6f69L; // "mpitchoi"
    private static final int VERSION = 1;
    private static final Kind[] KINDS = Kind.values();

    record Entry(Kind kind, long argument, long outcome, long repeats) {}

    private ChoiceLog() {}

    static Path file(Path folder, int rank) {
        return folder.resolve("rank-" + rank + ".choices");
    }

    // Streams, not channels, since an interrupt of the program's thread would close a channel.
    static DataOutputStream create(Path folder, Job job) throws IOException {
        Path file = file(Files.createDirectories(folder), job.rank());
        Files.deleteIfExists(file);
        Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(file.toFile())));
        out.writeLong(MAGIC);
        out.writeInt(VERSION);
        out.writeInt(job.rank());
        out.writeInt(job.size());
        out.flush();
        return out;
    }

    @SuppressWarnings("EnumOrdinal") // The kinds' order is part of the format.
    static void write(DataOutputStream out, Kind kind, long argument, long outcome, long repeats) throws IOException {
        out.writeByte(kind.ordinal());
        out.writeLong(argument);
        out.writeLong(outcome);
        out.writeLong(repeats);
    }

    /** Reads a log from its start. */
    static final class Reader implements Closeable {
        private final Path file;
        private final DataInputStream in;

        Reader(Path folder, Job job) throws IOException {
            file = file(folder, job.rank());
            if (!Files.isRegularFile(file)) {
                throw new IOException(folder + " holds no record of rank " + job.rank() + " to replay");
            }
            in = new DataInputStream(new BufferedInputStream(new FileInputStream(file.toFile())));
            try {
                checkHeader(job);
            } catch (IOException e) {
                in.close();
                throw e instanceof EOFException ? new IOException(file + " is cut short", e) : e;
            }
        }

        /** Null at the end. */
        @Nullable
        Entry next() throws IOException {
            try {
                int kind = in.readUnsignedByte();
                Entry entry = new Entry(KINDS[kind % KINDS.length], in.readLong(), in.readLong(), in.readLong());
                if (kind >= KINDS.length || entry.repeats < 1) throw new IOException(file + " is damaged");
                return entry;
            } catch (EOFException end) {
                return null;
            }
        }

        @Override
        public void close() throws IOException {
            in.close();
        }

        private void checkHeader(Job job) throws IOException {
            if (in.readLong() != MAGIC) throw new IOException(file + " is not a record of choices");
            int version = in.readInt();
            if (version != VERSION) {
                throw new IOException(file + " has format " + version + "; this mpit reads " + VERSION);
            }
            int rank = in.readInt();
            int size = in.readInt();
            if (rank != job.rank() || size != job.size()) {
                throw new IOException(file + " is of rank " + rank + " of " + size + ", but this is rank " + job.rank()
                        + " of " + job.size());
            }
        }
    }
}
