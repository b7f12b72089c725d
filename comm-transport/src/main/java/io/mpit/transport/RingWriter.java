package io.mpit.transport;

import java.lang.foreign.MemorySegment;

/** The sending end of a {@link Ring}. */
final class RingWriter {
    private static final int SMALL_FRAME_BYTES = 4 * Ring.LINE;
    private static final int OWNED_AHEAD_BYTES = 8 * Ring.LINE;

    private final long control;
    private final long frames;
    private final int capacity;
    private final long mask;
    private long position;
    /** The end of the room known to be free, less a line so that the reader never polls one that it has yet to wipe. */
    private long limit;

    /** The limit or the end of the ring, whichever comes first. */
    private long runEnd;

    private long ownedUntil;
    private boolean refused;

    RingWriter(MemorySegment ring) {
        control = ring.address();
        frames = control + Ring.FRAMES;
        capacity = (int) (ring.byteSize() - Ring.FRAMES);
        mask = capacity - 1L;
    }

    long claim(int bytes) {
        int footprint = Ring.footprint(bytes);
        if (position + footprint > runEnd && !makeRoom(footprint)) return Link.NO_ROOM;
        return frames + offset(position) + Ring.HEADER_BYTES;
    }

    /** Returns whether the reader is asleep and must be woken. */
    boolean commit(int bytes) {
        int footprint = Ring.footprint(bytes);
        publish(bytes, footprint);
        if (position >= ownedUntil && footprint <= SMALL_FRAME_BYTES) ownAhead();
        // No fence: it would stall every send. The sleeper looks again shortly after it raises the flag.
        return RawMemory.getAcquire(control + Ring.READER_ASLEEP) != 0
                && RawMemory.compareAndSet(control + Ring.READER_ASLEEP, 1, 0);
    }

    /** Asks for the doorbell if the last claim was refused. Returns false if room has come since. */
    boolean prepareToSleep() {
        if (!refused) return true;
        RawMemory.compareAndSet(control + Ring.WRITER_WANTS_ROOM, 0, 1);
        refused = currentLimit() == limit;
        return refused;
    }

    private void publish(int length, int footprint) {
        // Pairs with the acquire in RingReader.poll.
        RawMemory.putRelease(frames + offset(position), Ring.header(position, length));
        position += footprint;
    }

    /**
     * Writes to the next few lines together, so that their trips from the other core overlap. A reader that keeps up
     * has fetched them ahead, and each small frame would otherwise wait for its own.
     */
    private void ownAhead() {
        ownedUntil = Math.min(position + OWNED_AHEAD_BYTES, limit);
        for (long at = position; at < ownedUntil; at += Ring.LINE) RawMemory.putLong(frames + offset(at), 0, 0);
    }

    private boolean makeRoom(int footprint) {
        int toEnd = capacity - (int) offset(position);
        int skipped = footprint > toEnd ? toEnd : 0;
        limit = currentLimit();
        refused = position + skipped + footprint > limit;
        if (!refused && skipped > 0) publish(Ring.WRAP, skipped);
        runEnd = Math.min(limit, position + capacity - offset(position));
        return !refused;
    }

    private long currentLimit() {
        return RawMemory.getAcquire(control + Ring.CONSUMED) + capacity - Ring.LINE;
    }

    private long offset(long at) {
        return at & mask;
    }
}
