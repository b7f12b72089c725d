package io.mpit.transport;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** The receiving end of a {@link Ring}. */
final class RingReader {
    private static final VarHandle WORD = ValueLayout.JAVA_LONG.varHandle();

    /** Bounds one poll, so that the owner's lock is soon free and other rings get their turn. */
    private static final int BYTES_PER_POLL = 32 << 10;

    private static final int BYTES_PER_DISOWNING = 16 * Ring.LINE;

    private final MemorySegment ring;
    private final RingLink link;
    private final Receiver receiver;
    private final long control;
    private final long frames;
    private final int capacity;
    /** The carrier's list, which is cheaper to walk than an array and is also walked without the lock. */
    volatile @Nullable RingReader next;

    private long position;
    private long returned;
    private long disowned;

    private boolean stopped;

    RingReader(MemorySegment ring, RingLink link, Receiver receiver) {
        this.ring = ring;
        this.link = link;
        this.receiver = receiver;
        control = ring.address();
        frames = control + Ring.FRAMES;
        capacity = (int) (ring.byteSize() - Ring.FRAMES);
    }

    /** Delivers some of the frames that are ready, and returns how many. */
    int poll() {
        long end = position + BYTES_PER_POLL;
        int delivered = 0;
        boolean wanted = true;
        while (wanted && position < end && !stopped) {
            int offset = (int) position & (capacity - 1);
            long header = RawMemory.getAcquire(frames + offset);
            if (!Ring.isHeaderAt(header, position)) break;
            int bytes = (int) header;
            if (bytes >= 0 && bytes <= capacity - offset - Ring.HEADER_BYTES) {
                position += Ring.footprint(bytes);
                wanted = receiver.onFrame(link, frames + offset + Ring.HEADER_BYTES, bytes);
            } else {
                skipToStart(bytes, offset);
            }
            delivered++;
        }
        if (position - disowned >= BYTES_PER_DISOWNING && !stopped) {
            disown();
            if (position - returned >= capacity >> 3) returnRoom();
        }
        return delivered;
    }

    /** Safe without the owner's lock: the position may be stale, and the segment checks that it is still mapped. */
    boolean hasInput() {
        long at = position;
        try {
            return Ring.isHeaderAt((long) WORD.getAcquire(ring, Ring.FRAMES + (at & (capacity - 1))), at);
        } catch (IllegalStateException unmapped) {
            return true;
        }
    }

    void setAsleep(boolean asleep) {
        RawMemory.putRelease(control + Ring.READER_ASLEEP, asleep ? 1 : 0);
    }

    /** Called before the ring is unmapped, perhaps from within {@link #poll}. */
    void stop() {
        stopped = true;
    }

    private void skipToStart(int bytes, int offset) {
        if (bytes == Ring.WRAP) {
            position += capacity - offset;
        } else {
            stop();
            link.fail("it wrote a frame of " + bytes + " bytes that does not fit its ring");
        }
    }

    /**
     * Writes to the lines just read, which takes them out of the writer's cache. On its next lap they are then plain
     * misses, which the hardware fetches ahead; lines that both cores share would stall it one at a time.
     * It also wipes any payload that could pass for a header then, so room is returned only after this.
     */
    private void disown() {
        for (long at = disowned; at < position; at += Ring.LINE) {
            RawMemory.putLong(frames + (at & (capacity - 1)), 0, 0);
        }
        disowned = position;
    }

    private void returnRoom() {
        returned = position;
        RawMemory.putRelease(control + Ring.CONSUMED, position);
        // Pairs with the atomic store in RingWriter.prepareToSleep: one side sees the other's.
        VarHandle.fullFence();
        if (RawMemory.getAcquire(control + Ring.WRITER_WANTS_ROOM) != 0
                && RawMemory.compareAndSet(control + Ring.WRITER_WANTS_ROOM, 1, 0)) {
            link.ringDoorbell();
        }
    }
}
