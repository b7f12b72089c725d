package io.mpit.impl.page;

import io.mpit.MpitException;
import io.mpit.spi.Home;
import io.mpit.spi.Identity;
import io.mpit.spi.Warnings;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The file behind this process's page, or plain memory if there is nowhere to put one. */
final class PageFile {
    static final int FIRST_WORDS = 32 * 1024;

    private static final long MOST_BYTES = 1L << 30;
    private static final long MEMORY_BYTES = 8L << 20;

    /** The identity of our file, once there is one. Opening and closing it again would silently drop our lock. */
    private static volatile @Nullable Object ownKey;

    private final MemorySegment segment;

    /** Not a channel, because an interrupt closes a channel and so drops the lock. It stays open until exit. */
    private final @Nullable RandomAccessFile file;

    private @Nullable Path path;

    private PageFile(MemorySegment segment, @Nullable RandomAccessFile file, @Nullable Path path) {
        this.segment = segment;
        this.file = file;
        this.path = path;
    }

    static PageFile create() {
        boolean interrupted = Thread.interrupted();
        try {
            return createIn(PageFolder.prepare(Home.folder()));
        } catch (IOException | UnsupportedOperationException | MpitException e) {
            Warnings.once("cannot make a page of " + FIRST_WORDS * Long.BYTES + " bytes in " + PageFolder.describe()
                    + " (" + PageFolder.reason(e) + "); variables are kept in memory, where mpit's commands cannot see"
                    + " them");
            return new PageFile(Arena.global().allocate(MEMORY_BYTES, 64), null, null);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static PageFile createIn(Path folder) throws IOException {
        // Pids repeat between containers that share the folder.
        String name = Identity.current().pid() + "-"
                + Long.toString(ThreadLocalRandom.current().nextLong() >>> 24, 36);
        Path path = Files.createFile(folder.resolve(name + PageFolder.UNFINISHED), PageFolder.privateFile());
        RandomAccessFile file = null;
        try {
            file = new RandomAccessFile(path.toFile(), "rw");
            ownKey = Files.readAttributes(path, BasicFileAttributes.class).fileKey();
            file.getChannel().lock(0, 1, false);
            // Mapping extends the file with a hole. Cutting it back leaves the range mapped, ready for growth.
            MemorySegment segment =
                    file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, MOST_BYTES, Arena.global());
            file.setLength(0);
            PageFile page = new PageFile(segment, file, path);
            page.reserve(0, FIRST_WORDS);
            return page;
        } catch (IOException e) {
            ownKey = null;
            if (file != null) {
                file.close();
            }
            Files.deleteIfExists(path);
            throw e;
        }
    }

    static boolean isOwn(@Nullable Object fileKey) {
        return fileKey != null && fileKey.equals(ownKey);
    }

    MemorySegment segment() {
        return segment;
    }

    @Nullable
    Path path() {
        return path;
    }

    /** Writes zeros, so that a full disk is an error now and not a SIGBUS on a later store. */
    void reserve(int fromWord, long toWord) throws IOException {
        long end = toWord * Long.BYTES;
        if (end > segment.byteSize()) {
            throw new IOException("the limit is " + (segment.byteSize() >> 20) + " MiB");
        }
        if (file != null) {
            byte[] zeros = new byte[64 * 1024];
            long start = (long) fromWord * Long.BYTES;
            file.seek(start);
            try {
                for (long at = start; at < end; at += zeros.length) {
                    file.write(zeros, 0, (int) Math.min(zeros.length, end - at));
                }
            } catch (IOException e) {
                file.setLength(start);
                throw e;
            }
        }
    }

    /** Gives the file the name that readers look for, now that it is a whole page. */
    void reveal() {
        Path unfinished = path;
        try {
            if (unfinished != null) {
                path = Files.move(
                        unfinished, PageFolder.sibling(unfinished, PageFolder.PAGE), StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException e) {
            Warnings.once("cannot name the page " + unfinished + ": " + PageFolder.reason(e));
        }
    }
}
