package io.mpit.transport;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.PhantomReference;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Memory that peers on this machine can map, so that a large message is one plain copy. Blocks are cut from one sparse
 * {@code memfd} slab, made at the first allocation, and come back when the garbage collector finds them unreachable.
 * The slab lasts as long as the process, so a process wants one pool. Any thread may use it.
 */
public final class SharedPool {
    /** The handle of memory that is not in the pool. */
    public static final long NOT_SHARED = 0;

    private static final int OFFSET_BITS = 40;
    private static final long PAGE = 4096;
    private static final long FIRST_COLLECTION_BYTES = 128 << 20;

    private final long id = ThreadLocalRandom.current().nextLong();
    private final long budgetBytes;
    private final List<Lease> leases = new ArrayList<>();
    private final FreeRanges free;
    private volatile @Nullable Slab slab;
    private boolean unavailable;
    private long usedBytes;
    private long refusals;
    private long bytesUntilCollection = FIRST_COLLECTION_BYTES;
    private long touchedBytes;

    private record Slab(int descriptor, long address) {}

    private static final class Lease extends PhantomReference<Object> {
        final long offset;
        final long bytes;

        Lease(Object scope, long offset, long bytes) {
            super(scope, null);
            this.offset = offset;
            this.bytes = bytes;
        }
    }

    public SharedPool(long budgetBytes) {
        if (budgetBytes < 0 || budgetBytes >= 1L << OFFSET_BITS) {
            throw new IllegalArgumentException("a pool holds from 0 bytes to under 1 TiB, not " + budgetBytes);
        }
        this.budgetBytes = budgetBytes & -PAGE;
        free = new FreeRanges(this.budgetBytes);
    }

    /** A zeroed block, or null if it does not fit the budget or this system has no such memory. */
    public synchronized @Nullable MemorySegment allocate(long bytes) {
        Slab from = bytes <= budgetBytes ? slab() : null;
        long rounded = Math.max(PAGE, (bytes + PAGE - 1) & -PAGE);
        long offset = from == null ? FreeRanges.NONE : take(rounded);
        if (from == null || offset == FreeRanges.NONE) {
            refusals++;
            return null;
        }
        Arena lifetime = Arena.ofAuto();
        MemorySegment block = MemorySegment.ofAddress(from.address + offset).reinterpret(bytes, lifetime, null);
        // Pages that were never handed out are zero already, and cost nothing until they are used.
        block.asSlice(0, Math.clamp(touchedBytes - offset, 0, bytes)).fill((byte) 0);
        touchedBytes = Math.max(touchedBytes, offset + rounded);
        leases.add(new Lease(block.scope(), offset, rounded));
        usedBytes += rounded;
        return block;
    }

    /** What a peer gives to {@link PeerMemory#map} to reach this address, or {@link #NOT_SHARED}. */
    public long handleOf(long address) {
        Slab in = slab;
        if (in == null || address < in.address || address >= in.address + budgetBytes) return NOT_SHARED;
        return (in.descriptor + 1L) << OFFSET_BITS | (address - in.address);
    }

    public synchronized long usedBytes() {
        return usedBytes;
    }

    /** How often {@link #allocate} has returned null. */
    public synchronized long refusals() {
        return refusals;
    }

    long id() {
        return id;
    }

    static long offsetOf(long handle) {
        return handle & ((1L << OFFSET_BITS) - 1);
    }

    static MemorySegment mapOf(long pid, long poolId, long handle) throws IOException {
        Path file = Path.of("/proc/" + pid + "/fd/" + ((handle >>> OFFSET_BITS) - 1));
        // From another pid namespace, that number may mean any process.
        if (!Files.readSymbolicLink(file).toString().startsWith("/memfd:" + slabName(poolId))) {
            throw new IOException(file + " is not the peer's pool");
        }
        return map(file, Files.size(file), Arena.ofAuto());
    }

    /** The heap does not feel these blocks, so the pool asks for a collection whenever its use may have doubled. */
    private long take(long bytes) {
        if (bytesUntilCollection <= 0) {
            System.gc();
            leases.removeIf(this::reclaim);
            bytesUntilCollection = Math.max(FIRST_COLLECTION_BYTES, usedBytes);
        }
        bytesUntilCollection -= bytes;
        return free.take(bytes);
    }

    private boolean reclaim(Lease lease) {
        if (!lease.refersTo(null)) return false;
        free.give(lease.offset, lease.bytes);
        usedBytes -= lease.bytes;
        return true;
    }

    private @Nullable Slab slab() {
        if (slab == null && !unavailable) {
            int descriptor = Libc.memfdCreate(slabName(id));
            try {
                if (descriptor < 0) throw new IOException("no memfd");
                MemorySegment mapping = map(Path.of("/proc/self/fd/" + descriptor), budgetBytes, Arena.global());
                slab = new Slab(descriptor, mapping.address());
            } catch (IOException e) {
                unavailable = true;
            }
        }
        return slab;
    }

    private static MemorySegment map(Path path, long bytes, Arena arena) throws IOException {
        // An interrupt that is pending would close the channel.
        boolean interrupted = Thread.interrupted();
        try (FileChannel file = FileChannel.open(path, READ, WRITE)) {
            return file.map(FileChannel.MapMode.READ_WRITE, 0, bytes, arena);
        } finally {
            if (interrupted) Thread.currentThread().interrupt();
        }
    }

    private static String slabName(long poolId) {
        return "mpit-" + Long.toHexString(poolId) + ".pool";
    }
}
