package io.mpit.core.data;

import java.lang.ref.Reference;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Applies reductions to payloads. It owns the working memory for that, so one thread uses it at a time.
 *
 * <p>The JIT vectorises loops over arrays, but not over off-heap memory, which it cannot prove disjoint. So predefined
 * operations work on tiles: arrays that stay in the first-level cache, where the extra copies cost little.
 */
public final class Reducer {
    /** A multiple of the size of every predefined type. */
    private static final int TILE_BYTES = 48 * 128;

    private static final int SMALL_TILE_BYTES = 64;

    private static final AtomicReference<@Nullable Reducer> SPARE = new AtomicReference<>();

    private final @Nullable Tiles[] tiles = new Tiles[Predefined.values().length];
    private @Nullable UserOperands userOperands;
    private @Nullable ScalarKernel scalars;

    /**
     * Computes {@code out[i] = left[i] op right[i]} over so many packed bytes, a whole number of items. The output may be
     * the same range as either operand.
     */
    public void reduce(
            Reduction op,
            Datatype type,
            Payload left,
            long leftFrom,
            Payload right,
            long rightFrom,
            Payload out,
            long outFrom,
            long bytes) {
        Operator operator = op.operator;
        Predefined predefined = type.predefined;
        if (bytes <= ScalarKernel.MOST_BYTES
                && operator != null
                && predefined != null
                && ScalarKernel.applies(operator, predefined)) {
            scalars().reduce(operator, predefined, left, leftFrom, right, rightFrom, out, outFrom, (int) bytes);
            return;
        }
        Operands operands = operator != null ? tiles(Objects.requireNonNull(predefined)) : userOperands();
        for (long done = 0; done < bytes; ) {
            long length = operands.prepare(type, bytes - done);
            Payload.copy(left, leftFrom + done, operands.in, 0, length);
            Payload.copy(right, rightFrom + done, operands.inOut, 0, length);
            operands.apply(op, type, length);
            Payload.copy(operands.inOut, 0, out, outFrom + done, length);
            done += length;
        }
    }

    static void reduceLocal(Reduction op, @Nullable Object in, @Nullable Object inOut, long count, Datatype type) {
        Payload left = new Payload().bind(in, 0, count, type);
        Payload right = new Payload().bind(inOut, 0, count, type).requireWritable();
        Reducer reducer = Objects.requireNonNullElseGet(SPARE.getAndSet(null), Reducer::new);
        try {
            reducer.reduce(op, type, left, 0, right, 0, right, 0, right.bytes());
        } finally {
            Reference.reachabilityFence(in);
            Reference.reachabilityFence(inOut);
        }
        SPARE.set(reducer);
    }

    @SuppressWarnings("EnumOrdinal") // An EnumMap's checks would show in the time of a small reduction.
    private Tiles tiles(Predefined type) {
        Tiles found = tiles[type.ordinal()];
        if (found == null) {
            found = new Tiles(type);
            tiles[type.ordinal()] = found;
        }
        return found;
    }

    private ScalarKernel scalars() {
        if (scalars == null) scalars = new ScalarKernel();
        return scalars;
    }

    private UserOperands userOperands() {
        if (userOperands == null) userOperands = new UserOperands();
        return userOperands;
    }

    private static final class Tiles extends Operands {
        private final Predefined predefined;
        private Object inArray = new byte[0];
        private Object inOutArray = inArray;

        Tiles(Predefined predefined) {
            this.predefined = predefined;
        }

        @Override
        long prepare(Datatype type, long bytes) {
            long length = Math.min(bytes, TILE_BYTES);
            if (length > in.bytes()) allocate(length <= SMALL_TILE_BYTES ? SMALL_TILE_BYTES : TILE_BYTES);
            return length;
        }

        private void allocate(int bytes) {
            inArray = Kernels.newArray(predefined, bytes);
            inOutArray = Kernels.newArray(predefined, bytes);
            in.bind(inArray, 0, bytes, Datatype.BYTE);
            inOut.bind(inOutArray, 0, bytes, Datatype.BYTE);
        }

        @Override
        void apply(Reduction op, Datatype type, long bytes) {
            Kernels.apply(Objects.requireNonNull(op.operator), predefined, inArray, inOutArray, (int) bytes);
        }
    }
}
