package io.mpit.impl.page;

import io.mpit.ErrorCode;
import io.mpit.Liveness;
import io.mpit.MpitException;
import io.mpit.PageInfo;
import io.mpit.ProcessInfo;
import io.mpit.spi.Warnings;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.foreign.Arena;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.jspecify.annotations.Nullable;

/** A page opened through its file, read-only. */
public final class MappedPage implements Words, AutoCloseable {
    private static final long STALE_MILLIS = 2000;
    private static final VarHandle WORD = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final Path path;

    /** Null for this process's own page, which must not be opened again. */
    private final @Nullable RandomAccessFile file;

    private final Arena arena = Arena.ofShared();
    private volatile ByteBuffer buffer = ByteBuffer.allocate(0);

    private MappedPage(Path path, @Nullable RandomAccessFile file) {
        this.path = path;
        this.file = file;
    }

    /** Opens a page and checks its header; fails with {@code CANNOT_INIT}. */
    public static MappedPage open(Path path) {
        MappedPage page = null;
        try {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            if (!attributes.isRegularFile()) {
                throw new Damage("is not a page: it is not a regular file");
            }
            if (!Files.isReadable(path)) {
                throw new AccessDeniedException(path.toString());
            }
            page = new MappedPage(
                    path, PageFile.isOwn(attributes.fileKey()) ? null : new RandomAccessFile(path.toFile(), "r"));
            page.map();
            page.checkHeader();
            return page;
        } catch (IOException | Damage e) {
            if (page != null) {
                page.close();
            }
            throw new MpitException(
                    ErrorCode.CANNOT_INIT,
                    e instanceof Damage
                            ? path + " " + e.getMessage()
                            : "cannot read the page " + path + ": " + PageFolder.reason(e));
        }
    }

    private synchronized void map() throws IOException {
        if (file == null) {
            buffer = OwnPage.FILE.segment().asByteBuffer();
            return;
        }
        boolean interrupted = Thread.interrupted();
        try {
            long length = Math.min(file.length(), Integer.MAX_VALUE);
            if (length > buffer.capacity()) {
                buffer = file.getChannel()
                        .map(FileChannel.MapMode.READ_ONLY, 0, length, arena)
                        .asByteBuffer();
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void checkHeader() {
        int words = buffer.capacity() / Long.BYTES;
        Decoder.require(words > 0 && load(Layout.MAGIC) == Layout.MAGIC_VALUE, "is not an mpit page");
        Decoder.require(words >= Layout.HEADER_WORDS, "is cut off inside its header");
        long version = load(Layout.VERSION);
        if (version != Layout.VERSION_VALUE) {
            throw new Damage("has format version " + version + ", and this mpit reads version " + Layout.VERSION_VALUE
                    + (version > Layout.VERSION_VALUE ? ": use a newer mpit" : ""));
        }
        try {
            size();
        } catch (Damage e) {
            throw new Damage("is damaged: " + e.getMessage());
        }
    }

    public Path path() {
        return path;
    }

    @Override
    public long load(int word) {
        return (long) WORD.getAcquire(buffer, word << 3);
    }

    @Override
    public int size() {
        int size = number(Layout.SIZE);
        if (size > buffer.capacity() / Long.BYTES) {
            try {
                map();
            } catch (IOException e) {
                throw new Damage("it cannot be mapped: " + PageFolder.reason(e));
            }
            requireLength(buffer.capacity(), size);
        }
        return size;
    }

    private static void requireLength(long bytes, long words) {
        if (bytes < words * Long.BYTES) {
            throw new Damage("it is cut off at " + bytes + " of " + words * Long.BYTES + " bytes");
        }
    }

    /** Makes sure that nobody has cut the file since it was mapped, which would make loads fault. */
    public void checkLength() {
        try {
            if (file != null) {
                long length = file.length();
                requireLength(length, Layout.HEADER_WORDS);
                int size = size();
                // The page may have grown since its length was read.
                if (length < (long) size * Long.BYTES) requireLength(file.length(), size);
            }
        } catch (IOException e) {
            throw new Damage("it cannot be read: " + PageFolder.reason(e));
        }
    }

    @Override
    public void copy(int word, byte[] into) {
        buffer.get(word << 3, into);
    }

    public PageInfo info(ProcessInfo process) {
        return new PageInfo(path, process, liveness(), load(Layout.HEARTBEAT_MILLIS), load(Layout.HEARTBEAT_NANOS));
    }

    public Liveness liveness() {
        if (file == null) {
            return Liveness.LIVE;
        }
        if (!isLocked(file)) {
            return Liveness.DEAD;
        }
        return System.currentTimeMillis() - load(Layout.HEARTBEAT_MILLIS) > STALE_MILLIS
                ? Liveness.STALE
                : Liveness.LIVE;
    }

    /** One test at a time, since a JVM refuses to hold two locks on the same bytes. */
    private static synchronized boolean isLocked(RandomAccessFile file) {
        try (FileLock lock = file.getChannel().tryLock(0, 1, true)) {
            return lock == null;
        } catch (IOException e) {
            // No writer can have locked a file on a file system without locks.
            return false;
        }
    }

    @Override
    public synchronized void close() {
        if (arena.scope().isAlive()) {
            arena.close();
        }
        try {
            if (file != null) {
                // Closing any descriptor of a file drops all of this process's locks on it, so wait out a test.
                synchronized (MappedPage.class) {
                    file.close();
                }
            }
        } catch (IOException e) {
            Warnings.failed("closing " + path, e);
        }
    }
}
