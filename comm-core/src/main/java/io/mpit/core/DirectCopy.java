package io.mpit.core;

import io.mpit.core.data.Payload;
import io.mpit.core.error.CommException;
import io.mpit.transport.ClaimBoard;
import io.mpit.transport.PeerMemory;
import java.lang.ref.Reference;

/**
 * This side's part in moving a large message straight between two processes' buffers. It runs outside the lock, and so
 * holds its own view of the local data.
 */
final class DirectCopy {
    /** Small enough that the side which is free takes over most of the work of one which is not. */
    private static final long LARGEST_CHUNK = 256 << 10;

    private static final long PAGE = 4096;

    final Payload local = new Payload();
    final Peer peer;
    final PeerMemory memory;
    boolean sending;
    int id;
    int ticket;

    /** The range of the message to move. */
    long from;

    long until;
    long remoteAddress;
    long remoteHandle;

    /** Where the peer's buffer is mapped here, or 0 if the kernel copies. */
    long mapped;

    long copied;

    DirectCopy(Peer peer, PeerMemory memory) {
        this.peer = peer;
        this.memory = memory;
    }

    /** Whether it is worth a look outside the lock: only that can tell whether the system permits the copy. */
    static boolean mayReach(Payload local, long bytes, long remoteAddress, long remoteHandle) {
        return (remoteHandle != 0 || mayUseKernel(local, bytes, remoteAddress)) && CoreSettings.SINGLE_COPY.isOn();
    }

    boolean reachesPeer() {
        mapped = memory.map(remoteHandle, until);
        return mapped != 0 || (mayUseKernel(local, until, remoteAddress) && memory.kernelCopies());
    }

    int chunks() {
        return (int) Math.ceilDiv(until - from, chunkBytes());
    }

    /** Returns false if the peer's memory or this side's has gone. */
    boolean run(ClaimBoard claims) {
        try {
            if (ticket == ClaimBoard.NONE) return copyAll();
            int chunk = sending ? claimBack(claims) : 0;
            for (; chunk != ClaimBoard.NONE; chunk = sending ? claimBack(claims) : claims.claimFront(ticket)) {
                if (!copyChunk(chunk)) return false;
            }
            return true;
        } catch (IllegalStateException | CommException linkOrArenaClosed) {
            return false;
        } finally {
            Reference.reachabilityFence(memory);
        }
    }

    private int claimBack(ClaimBoard claims) {
        return claims.claimBack(ticket, chunks() / 2);
    }

    private boolean copyAll() {
        for (int chunk = 0, chunks = chunks(); chunk < chunks; chunk++) {
            if (!copyChunk(chunk)) return false;
        }
        return true;
    }

    private boolean copyChunk(int chunk) {
        long at = from + chunk * chunkBytes();
        long bytes = Math.min(chunkBytes(), until - at);
        copied += bytes;
        if (mapped == 0) return memory.copy(sending, local.address() + at, remoteAddress + at, bytes);
        if (sending) local.pack(at, mapped + at, bytes);
        else local.unpack(at, mapped + at, bytes);
        return true;
    }

    /** Both sides work this out, and must agree. */
    private long chunkBytes() {
        long bytes = until - from;
        long chunk = Math.max(Math.min(Math.ceilDiv(bytes, 2), LARGEST_CHUNK), bytes / ClaimBoard.MAX_CHUNKS + 1);
        return (chunk + PAGE - 1) & -PAGE;
    }

    private static boolean mayUseKernel(Payload local, long bytes, long remoteAddress) {
        return remoteAddress != 0 && local.address() != 0 && CoreSettings.usesKernelCopy(bytes);
    }
}
