package io.mpit.transport;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Set;

/** The file behind a ring. It has a name only from when the writer makes it until the reader has mapped it. */
record RingFile(Path path, MemorySegment memory) {
    static final String SUFFIX = ".ring";

    static RingFile create(Path path, int capacity, Arena arena) throws IOException {
        int bytes = Ring.FRAMES + capacity;
        // An interrupt that is pending would close the channel.
        boolean interrupted = Thread.interrupted();
        try (FileChannel file = FileChannel.open(path, Set.of(CREATE_NEW, READ, WRITE), Folders.PRIVATE_FILE)) {
            // Writing reserves the space: a full disk is an error here, and never a SIGBUS later.
            ByteBuffer zeros = ByteBuffer.allocate(Ring.MIN_CAPACITY);
            for (int at = 0; at < bytes; ) {
                at += file.write(zeros.clear().limit(Math.min(zeros.capacity(), bytes - at)));
            }
            return new RingFile(path, file.map(FileChannel.MapMode.READ_WRITE, 0, bytes, arena));
        } catch (IOException e) {
            Folders.remove(path);
            throw e;
        } finally {
            if (interrupted) Thread.currentThread().interrupt();
        }
    }

    static MemorySegment adopt(Path path, Arena arena) throws IOException {
        if (!path.toString().endsWith(SUFFIX)) throw new IOException(path + " is not a ring");
        boolean interrupted = Thread.interrupted();
        try (FileChannel file = FileChannel.open(path, READ, WRITE, LinkOption.NOFOLLOW_LINKS)) {
            long bytes = file.size();
            if (!Ring.isCapacity(bytes - Ring.FRAMES)) throw new IOException(path + " has not the size of a ring");
            Folders.remove(path);
            return file.map(FileChannel.MapMode.READ_WRITE, 0, bytes, arena);
        } finally {
            if (interrupted) Thread.currentThread().interrupt();
        }
    }
}
