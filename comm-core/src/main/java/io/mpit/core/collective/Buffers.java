package io.mpit.core.collective;

import io.mpit.core.SharedBuffers;
import io.mpit.core.data.Datatype;
import io.mpit.core.data.Payload;
import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The memory of one collective call: the user's inputs, then the outputs, and scratch space.
 *
 * <p>Algorithms see only packed bytes, and name them by a <em>place</em>: a buffer's number in the high bits of a long
 * and a packed position in the low bits. So adding bytes to a place moves along its buffer, whatever its datatype.
 */
final class Buffers {
    /** The place of data that this rank does not have. */
    static final long NOWHERE = 0;

    private static final int POSITION_BITS = 44;
    private static final long MAX_BYTES = (1L << POSITION_BITS) - 1;
    private static final int MAX_BUFFERS = 1 << (Long.SIZE - POSITION_BITS);
    private static final int SCRATCH = 0;
    private static final int CACHE_LINE = 64;

    private Payload[] payloads = {new Payload(), new Payload(), new Payload()};
    private int count = 1;
    private int firstOutput = 1;
    private long scratchTop;
    private long scratchBytes;

    /** Binds data to send. All inputs are bound before any output. */
    long input(@Nullable Object memory, long byteOffset, long items, Datatype type) {
        long place = bind(memory, byteOffset, items, type);
        firstOutput = count;
        return place;
    }

    long output(@Nullable Object memory, long byteOffset, long items, Datatype type) {
        long place = bind(memory, byteOffset, items, type);
        payloads[count - 1].requireWritable();
        return place;
    }

    @SuppressWarnings("ReferenceEquality") // IN_PLACE is a marker.
    private long bind(@Nullable Object memory, long byteOffset, long items, Datatype type) {
        if (memory == Collectives.IN_PLACE) {
            throw new CommException(ErrorClass.BUFFER, "this buffer cannot be in place");
        }
        if (count == payloads.length) grow();
        if (payloads[count++].bind(memory, byteOffset, items, type).bytes() > MAX_BYTES) {
            throw new CommException(ErrorClass.COUNT, "a collective's buffer cannot hold 16 TiB or more");
        }
        return (long) (count - 1) << POSITION_BITS;
    }

    private void grow() {
        if (count == MAX_BUFFERS) throw new CommException(ErrorClass.COUNT, "a collective cannot have 2^20 blocks");
        payloads = Arrays.copyOf(payloads, Math.min(MAX_BUFFERS, 2 * count));
        for (int i = count; i < payloads.length; i++) payloads[i] = new Payload();
    }

    boolean inputsMayOverlapOutputs() {
        return Payload.mayOverlap(payloads, 1, firstOutput, count);
    }

    /** Reserves scratch space, and returns its place. */
    long scratch(long bytes) {
        long place = scratchTop;
        scratchTop += padded(bytes);
        scratchBytes = Math.max(scratchBytes, scratchTop);
        return place;
    }

    /** The room that {@link #scratch} takes for so many bytes. */
    static long padded(long bytes) {
        return (bytes + CACHE_LINE - 1) & -CACHE_LINE;
    }

    /** Gives back the scratch space from a place on, for later steps to use again. */
    void releaseScratch(long place) {
        scratchTop = place;
    }

    long scratchBytes() {
        return scratchBytes;
    }

    void bindScratch(long address) {
        payloads[SCRATCH].bindAddress(address, scratchBytes);
    }

    boolean isScratch(Payload payload) {
        return payload == payloads[SCRATCH];
    }

    boolean isShared(long place) {
        return isScratch(payload(place))
                || SharedBuffers.isShared(payload(place).address());
    }

    Payload payload(long place) {
        return payloads[(int) (place >>> POSITION_BITS)];
    }

    static long position(long place) {
        return place & MAX_BYTES;
    }

    /** Lets go of the user's memory, but keeps the places in it. */
    void suspend() {
        for (int i = 1; i < count; i++) payloads[i].suspend();
    }

    /** Each must be {@linkplain io.mpit.core.data.Likeness like} the memory that was bound. */
    void resume(@Nullable Object inputs, @Nullable Object outputs) {
        for (int i = 1; i < count; i++) payloads[i].resume(i < firstOutput ? inputs : outputs);
    }

    void clear() {
        suspend();
        count = 1;
        firstOutput = 1;
        scratchTop = 0;
        scratchBytes = 0;
    }
}
