package io.mpit.core;

import io.mpit.core.Choice.Kind;
import io.mpit.job.Job;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The file of one rank's {@link Choice}s, big-endian. A log that is cut short holds up to its last whole block. It is
 * used through streams, since an interrupt of the program's thread would close a channel.
 *
 * <pre>
 * file    = magic:64 version:32 rank:32 ranks:32 block...
 * block   = length:32 crc32c:32 record...
 * record  = kind:8 changed:8 difference...
 * </pre>
 *
 * A record has a communicator, a peer, an argument, an outcome, and how many more times it occurs in a row. Bit
 * <i>i</i> of {@code changed} says that field <i>i</i> differs from the previous record of its kind, and each such
 * difference follows as a zigzag varint.
 */
final class ChoiceLog {
    private static final long MAGIC = 0x6d70_6974_6368_6f69L; // "mpitchoi"
    private static final int VERSION = 1;
    private static final Kind[] KINDS = Kind.values();
    private static final int FIELDS = 5;
    private static final int MAX_RECORD_BYTES = 2 + 10 * FIELDS;
    private static final int BLOCK_HEADER_BYTES = 8;
    private static final int MAX_BLOCK_BYTES = 16 * 1024;

    private ChoiceLog() {}

    static Path file(Path folder, int rank) {
        return folder.resolve("rank-" + rank + ".choices");
    }

    static void copy(Path from, Path to, int rank) throws IOException {
        Files.copy(file(from, rank), file(Files.createDirectories(to), rank), StandardCopyOption.REPLACE_EXISTING);
    }

    private static int checksum(byte[] bytes, int offset, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, offset, length);
        return (int) crc.getValue();
    }

    /** Starts a log, in place of any that is there. Only its owner can read it. */
    static final class Writer implements Closeable {
        private final OutputStream out;
        private final ByteBuffer block = ByteBuffer.allocate(BLOCK_HEADER_BYTES + MAX_BLOCK_BYTES);
        private final long[][] previous = new long[KINDS.length][FIELDS];
        private @Nullable Choice held;
        private long repeats;

        Writer(Path file, Job job) throws IOException {
            Files.createDirectories(file.toAbsolutePath().getParent());
            Files.deleteIfExists(file);
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            out = new FileOutputStream(file.toFile());
            block.putLong(MAGIC).putInt(VERSION).putInt(job.rank()).putInt(job.size());
            out.write(block.array(), 0, block.position());
            block.position(BLOCK_HEADER_BYTES);
        }

        void add(Choice choice) throws IOException {
            if (held != null && choice.isSameCall(held) && choice.outcome() == held.outcome()) {
                repeats++;
                return;
            }
            encodeHeld();
            held = choice;
            if (block.remaining() < MAX_RECORD_BYTES) {
                writeBlock();
            }
        }

        void flush() throws IOException {
            encodeHeld();
            writeBlock();
        }

        @Override
        public void close() throws IOException {
            try (out) {
                flush();
            }
        }

        @SuppressWarnings("EnumOrdinal") // The kinds' order is part of the format.
        private void encodeHeld() {
            Choice choice = held;
            if (choice == null) {
                return;
            }
            long[] fields = previous[choice.kind().ordinal()];
            int changedAt = block.put((byte) choice.kind().ordinal()).position();
            block.position(changedAt + 1);
            int changed = encode(fields, 0, choice.communicator())
                    | encode(fields, 1, choice.peer())
                    | encode(fields, 2, choice.argument())
                    | encode(fields, 3, choice.outcome())
                    | encode(fields, 4, repeats);
            block.put(changedAt, (byte) changed);
            held = null;
            repeats = 0;
        }

        /** Returns the field's bit if it has changed. */
        private int encode(long[] fields, int field, long value) {
            long difference = value - fields[field];
            if (difference == 0) {
                return 0;
            }
            fields[field] = value;
            long zigzag = (difference << 1) ^ (difference >> 63);
            for (; (zigzag & ~0x7FL) != 0; zigzag >>>= 7) {
                block.put((byte) (zigzag | 0x80));
            }
            block.put((byte) zigzag);
            return 1 << field;
        }

        private void writeBlock() throws IOException {
            int length = block.position() - BLOCK_HEADER_BYTES;
            if (length > 0) {
                block.rewind().putInt(length).putInt(checksum(block.array(), BLOCK_HEADER_BYTES, length));
                out.write(block.array(), 0, BLOCK_HEADER_BYTES + length);
            }
        }
    }

    /** Reads a log from its start. */
    static final class Reader implements Closeable {
        private final Path file;
        private final DataInputStream in;
        private final ByteBuffer block = ByteBuffer.allocate(MAX_BLOCK_BYTES).limit(0);
        private final long[][] previous = new long[KINDS.length][FIELDS];
        private Choice current = Choice.of(Kind.FINALIZE, 0, 0);
        private long repeats;
        private long receives;

        Reader(Path file, Job job) throws IOException {
            this.file = file;
            if (!Files.isRegularFile(file)) {
                throw new IOException(file + " is missing");
            }
            in = new DataInputStream(new BufferedInputStream(new FileInputStream(file.toFile())));
            try {
                checkHeader(job);
            } catch (IOException e) {
                in.close();
                throw e instanceof EOFException ? new IOException(file + " ends inside its header", e) : e;
            }
        }

        /** Null at the end. */
        @Nullable
        Choice next() throws IOException {
            if (repeats > 0) {
                repeats--;
            } else if (block.hasRemaining() || readBlock()) {
                decode();
            } else {
                return null;
            }
            receives += current.kind() == Kind.RECEIVE ? 1 : 0;
            return current;
        }

        /** How many receives have been read. */
        long receives() {
            return receives;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }

        private void checkHeader(Job job) throws IOException {
            if (in.readLong() != MAGIC) {
                throw new IOException(file + " is not a record of choices");
            }
            int version = in.readInt();
            if (version != VERSION) {
                throw new IOException(file + " has format " + version + ", and this mpit reads format " + VERSION);
            }
            int rank = in.readInt();
            int size = in.readInt();
            if (rank != job.rank() || size != job.size()) {
                throw new IOException(file + " is of rank " + rank + " of " + size + ", but this is rank " + job.rank()
                        + " of " + job.size());
            }
        }

        private boolean readBlock() throws IOException {
            try {
                int length = in.readInt();
                int checksum = in.readInt();
                require(length > 0 && length <= MAX_BLOCK_BYTES);
                in.readFully(block.array(), 0, length);
                require(checksum == checksum(block.array(), 0, length));
                block.clear().limit(length);
                return true;
            } catch (EOFException end) {
                return false;
            }
        }

        private void decode() throws IOException {
            try {
                int kind = block.get();
                int changed = block.get();
                require(kind >= 0 && kind < KINDS.length && changed >>> FIELDS == 0);
                long[] fields = previous[kind];
                for (; changed != 0; changed &= changed - 1) {
                    fields[Integer.numberOfTrailingZeros(changed)] += difference();
                }
                current = new Choice(KINDS[kind], fields[0], fields[1], fields[2], fields[3]);
                repeats = fields[4];
                require(current.isPossible() && repeats >= 0);
            } catch (BufferUnderflowException e) {
                require(false);
            }
        }

        private long difference() {
            long zigzag = 0;
            byte next;
            int shift = 0;
            do {
                next = block.get();
                zigzag |= (next & 0x7FL) << shift;
                shift += 7;
            } while (next < 0);
            return (zigzag >>> 1) ^ -(zigzag & 1);
        }

        private void require(boolean sound) throws IOException {
            if (!sound) {
                throw new IOException(file + " is damaged");
            }
        }
    }
}
