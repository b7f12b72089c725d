package io.mpit.transport;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/**
 * The memory of a peer on this machine: its {@link SharedPool}, which can be mapped here, and the rest, which the
 * kernel may copy. Any thread may use it, without the owner's lock.
 */
public final class PeerMemory {
    private final Greeting peer;
    private final ClaimBoard receivingClaims;
    private volatile @Nullable MemorySegment pool;
    private volatile @Nullable Boolean kernelCopies;

    PeerMemory(Greeting peer, ClaimBoard receivingClaims) {
        this.peer = peer;
        this.receivingClaims = receivingClaims;
    }

    /** Where this side opens the copies of what the peer sends. */
    public ClaimBoard receivingClaims() {
        return receivingClaims;
    }

    /**
     * The local address of a range that the peer named by {@link SharedPool#handleOf}, or 0 if it cannot be mapped. It
     * is valid while this object is reachable.
     */
    public long map(long handle, long bytes) {
        if (handle == SharedPool.NOT_SHARED) return 0;
        MemorySegment mapped = pool;
        if (mapped == null) mapped = mapPool(handle);
        long offset = SharedPool.offsetOf(handle);
        return bytes >= 0 && bytes <= mapped.byteSize() - offset ? mapped.address() + offset : 0;
    }

    /** Whether {@link #copy} is permitted, and reaches the process that is meant. */
    public boolean kernelCopies() {
        Boolean permitted = kernelCopies;
        if (permitted == null) {
            permitted = findsCookie();
            kernelCopies = permitted;
        }
        return permitted;
    }

    /** Has the kernel copy to or from the peer's address space. Returns false if it would not copy everything. */
    public boolean copy(boolean toPeer, long localAddress, long peerAddress, long bytes) {
        return kernelCopies()
                && Libc.processVmCopy(toPeer, (int) peer.pid(), localAddress, peerAddress, bytes) == bytes;
    }

    private synchronized MemorySegment mapPool(long handle) {
        MemorySegment mapped = pool;
        if (mapped == null) {
            try {
                mapped = SharedPool.mapOf(peer.pid(), peer.poolId(), handle);
            } catch (IOException notPermitted) {
                mapped = MemorySegment.NULL;
            }
            pool = mapped;
        }
        return mapped;
    }

    private boolean findsCookie() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment found = arena.allocate(ValueLayout.JAVA_LONG);
            long read = Libc.processVmCopy(false, (int) peer.pid(), found.address(), peer.cookieAddress(), Long.BYTES);
            if (read != Long.BYTES || found.get(ValueLayout.JAVA_LONG, 0) != peer.cookie()) return false;
            // A sandbox may allow one call and not the other; this puts back what is there.
            return Libc.processVmCopy(true, (int) peer.pid(), found.address(), peer.cookieAddress(), Long.BYTES) > 0;
        }
    }
}
