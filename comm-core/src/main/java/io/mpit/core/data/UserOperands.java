package io.mpit.core.data;

import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/** The direct buffers that a user's function works on, with items laid out as their type says. */
final class UserOperands extends Operands {
    /** A longer vector is cut into parts that span about this much. */
    private static final long PART_BYTES = 1 << 20;

    private ByteBuffer memory = ByteBuffer.allocateDirect(0);
    private ByteBuffer inBuffer = memory;
    private ByteBuffer inOutBuffer = memory;

    @Override
    long prepare(Datatype type, long bytes) {
        long extent = type.extent();
        long count = extent <= 0 ? 1 : Math.clamp(PART_BYTES / extent, 1, bytes / type.size());
        long span = Math.max(count * extent, (count - 1) * extent + type.trueLowerBound() + type.trueExtent());
        if (type.trueLowerBound() < 0 || span > Integer.MAX_VALUE / 2) {
            throw new CommException(
                    ErrorClass.TYPE, "a user's operation needs items that lie within 1 GiB after their origin");
        }
        if (span != inBuffer.capacity()) resize((int) span);
        in.bind(inBuffer, 0, count, type);
        inOut.bind(inOutBuffer, 0, count, type);
        return in.bytes();
    }

    private void resize(int span) {
        if (memory.capacity() < 2 * span) {
            memory = ByteBuffer.allocateDirect(Math.max(2 * span, (int) Math.min(4L * span, 2 * PART_BYTES)));
        }
        inBuffer = memory.slice(0, span);
        inOutBuffer = memory.slice(span, span);
    }

    @Override
    void apply(Reduction op, Datatype type, long bytes) {
        Objects.requireNonNull(op.function)
                .apply(reset(inBuffer), reset(inOutBuffer), (int) (bytes / type.size()), type);
    }

    private static ByteBuffer reset(ByteBuffer buffer) {
        return buffer.clear().order(ByteOrder.nativeOrder());
    }
}
