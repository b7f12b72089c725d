package io.mpit.transport;

import java.nio.ByteBuffer;

/** Shows any range of {@link RawMemory} to a socket, as a buffer that is reused so that it makes no garbage. */
final class AddressWindow {
    private static final long STEP = 1L << 30;

    private ByteBuffer buffer = ByteBuffer.allocate(0);
    private long base = -1;

    /** The buffer is good until the next call. The range is under 1 GiB. */
    ByteBuffer over(long address, int bytes) {
        if ((address & -STEP) != base) {
            base = address & -STEP;
            buffer = RawMemory.ALL.asSlice(base, Integer.MAX_VALUE - Long.BYTES).asByteBuffer();
        }
        int offset = (int) (address - base);
        return buffer.limit(offset + bytes).position(offset);
    }
}
