package io.mpit.core;

import io.mpit.transport.RawMemory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Off-heap blocks for the data of unexpected messages, in sizes that are powers of two. */
final class BlockPool {
    private static final int SMALLEST = 64;
    private static final int CHUNK_BYTES = 64 << 10;

    /** Above this, the memory is let go when the last block comes back. */
    private static final long KEPT_BYTES = 4 << 20;

    /** By the logarithm of their size. A free block starts with the address of the next. */
    private final long[] freeBlocks = new long[Integer.SIZE];

    private final List<MemorySegment> chunks = new ArrayList<>();
    private long heldBytes;
    private int blocksInUse;

    static int blockSize(int bytes) {
        return bytes <= SMALLEST ? SMALLEST : Integer.highestOneBit(bytes - 1) << 1;
    }

    long take(int bytes) {
        int size = blockSize(bytes);
        int list = Integer.numberOfTrailingZeros(size);
        if (freeBlocks[list] == 0) refill(list, size);
        long block = freeBlocks[list];
        freeBlocks[list] = RawMemory.getLong(block);
        blocksInUse++;
        return block;
    }

    void give(long block, int bytes) {
        push(Integer.numberOfTrailingZeros(blockSize(bytes)), block);
        if (--blocksInUse == 0 && heldBytes > KEPT_BYTES) {
            Arrays.fill(freeBlocks, 0);
            chunks.clear();
            heldBytes = 0;
        }
    }

    long heldBytes() {
        return heldBytes;
    }

    private void refill(int list, int size) {
        MemorySegment chunk = Arena.ofAuto().allocate(Math.max(size, CHUNK_BYTES), SMALLEST);
        chunks.add(chunk);
        heldBytes += chunk.byteSize();
        for (long at = chunk.byteSize() - size; at >= 0; at -= size) push(list, chunk.address() + at);
    }

    private void push(int list, long block) {
        RawMemory.putLong(block, freeBlocks[list]);
        freeBlocks[list] = block;
    }
}
