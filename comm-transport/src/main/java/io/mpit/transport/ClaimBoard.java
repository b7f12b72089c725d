package io.mpit.transport;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;

/**
 * Shares out the chunks of large copies between two processes. The receiver opens a copy and claims from its front; the
 * sender, if it is free to help, claims from the back. So each core keeps to its own part from one message to the next,
 * and the receiver can finish alone.
 *
 * <p>A copy is one word, {@code generation:24 front:20 back:20}; its ticket is {@code generation:24 slot:8}. The
 * generation stops a late sender from claiming a chunk of the slot's next copy. Claims need no lock, and throw
 * {@link IllegalStateException} once the link is closed.
 */
public final class ClaimBoard {
    public static final int MAX_CHUNKS = (1 << 20) - 1;

    /** No ticket, or no chunk left. */
    public static final int NONE = -1;

    private static final VarHandle WORD = ValueLayout.JAVA_LONG.varHandle();
    private static final int SLOTS = (Ring.FRAMES - Ring.BOARD) / Ring.LINE;
    private static final int INDEX_BITS = 20;
    private static final int GENERATION_SHIFT = 2 * INDEX_BITS;
    private static final int SLOT_BITS = 8;

    private final MemorySegment ring;
    private long freeSlots = (1L << SLOTS) - 1;
    private int generation;

    ClaimBoard(MemorySegment ring) {
        this.ring = ring;
    }

    /** Opens a copy whose first chunk is the receiver's already. Returns its ticket, or NONE if the board is full. */
    public int open(int chunks) {
        if (freeSlots == 0) return NONE;
        int slot = Long.numberOfTrailingZeros(freeSlots);
        freeSlots &= ~(1L << slot);
        int ticket = ++generation << SLOT_BITS | slot;
        WORD.setRelease(ring, offset(ticket), generationOf(ticket) << GENERATION_SHIFT | 1L << INDEX_BITS | chunks);
        return ticket;
    }

    public void close(int ticket) {
        freeSlots |= 1L << slotOf(ticket);
    }

    /** The index of the first chunk that nobody has claimed, or NONE. */
    public int claimFront(int ticket) {
        long before = claim(ticket, 1L << INDEX_BITS, 0);
        return before == 0 ? NONE : front(before);
    }

    /** The index of the last chunk that nobody has claimed, or NONE if that is below {@code lowest}. */
    public int claimBack(int ticket, int lowest) {
        long before = claim(ticket, -1, lowest);
        return before == 0 ? NONE : back(before) - 1;
    }

    /** Returns the word as it was before the claim, or 0. */
    private long claim(int ticket, long step, int lowest) {
        long offset = offset(ticket);
        while (true) {
            long word = (long) WORD.getAcquire(ring, offset);
            boolean open = word >>> GENERATION_SHIFT == generationOf(ticket);
            if (!open || back(word) <= Math.max(front(word), lowest)) return 0;
            if (WORD.compareAndSet(ring, offset, word, word + step)) return word;
        }
    }

    private static int front(long word) {
        return (int) (word >>> INDEX_BITS) & MAX_CHUNKS;
    }

    private static int back(long word) {
        return (int) word & MAX_CHUNKS;
    }

    private static long generationOf(int ticket) {
        return Integer.toUnsignedLong(ticket) >>> SLOT_BITS;
    }

    private static int slotOf(int ticket) {
        return (ticket & ((1 << SLOT_BITS) - 1)) % SLOTS;
    }

    private static long offset(int ticket) {
        return Ring.BOARD + (long) slotOf(ticket) * Ring.LINE;
    }
}
