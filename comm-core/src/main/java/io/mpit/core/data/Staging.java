package io.mpit.core.data;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** Copies between two payloads through a small off-heap block, when neither is one off-heap run. */
final class Staging {
    private static final int BYTES = 16 * 1024;
    private static final int SLOTS = 16;
    private static final AtomicReferenceArray<MemorySegment> SPARE = new AtomicReferenceArray<>(SLOTS);

    private Staging() {}

    static void copy(Payload source, long sourceFrom, Payload target, long targetFrom, long bytes) {
        int slot = (int) Thread.currentThread().threadId() & (SLOTS - 1);
        MemorySegment block = SPARE.get(slot);
        if (block == null || !SPARE.compareAndSet(slot, block, null)) {
            block = Arena.ofAuto().allocate(BYTES, 64);
        }
        for (long done = 0; done < bytes; done += BYTES) {
            long length = Math.min(BYTES, bytes - done);
            source.pack(sourceFrom + done, block.address(), length);
            target.unpack(targetFrom + done, block.address(), length);
        }
        SPARE.setRelease(slot, block);
    }
}
