package io.mpit.core.data;

import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** An associative operation on items: a predefined one, or a user's function. It is immutable. */
public final class Reduction {
    public static final Reduction MAX = new Reduction(Operator.MAX);
    public static final Reduction MIN = new Reduction(Operator.MIN);
    public static final Reduction SUM = new Reduction(Operator.SUM);
    public static final Reduction PROD = new Reduction(Operator.PROD);
    public static final Reduction LAND = new Reduction(Operator.LAND);
    public static final Reduction BAND = new Reduction(Operator.BAND);
    public static final Reduction LOR = new Reduction(Operator.LOR);
    public static final Reduction BOR = new Reduction(Operator.BOR);
    public static final Reduction LXOR = new Reduction(Operator.LXOR);
    public static final Reduction BXOR = new Reduction(Operator.BXOR);
    public static final Reduction MINLOC = new Reduction(Operator.MINLOC);
    public static final Reduction MAXLOC = new Reduction(Operator.MAXLOC);

    /** A user's operation. */
    @FunctionalInterface
    public interface Function {
        /**
         * Computes {@code inOut[i] = in[i] op inOut[i]}; {@code in} comes from the lower ranks. The buffers are direct,
         * in native order and at position 0. They span {@code count} extents, which may be part of the whole vector,
         * and are valid only during the call. An exception fails the collective on this rank and reaches its caller.
         */
        void apply(ByteBuffer in, ByteBuffer inOut, int count, Datatype type);
    }

    final @Nullable Operator operator;
    final @Nullable Function function;
    private final boolean commutative;

    /** A bit for each predefined type that the operator applies to. */
    private final int types;

    private Reduction(Operator operator) {
        this.operator = operator;
        function = null;
        commutative = true;
        int bits = 0;
        for (Predefined type : Predefined.values()) {
            if (operator.appliesTo(type)) bits |= bit(type);
        }
        types = bits;
    }

    private Reduction(Function function, boolean commutative) {
        operator = null;
        this.function = function;
        this.commutative = commutative;
        types = 0;
    }

    public static Reduction of(Function function, boolean commutative) {
        return new Reduction(function, commutative);
    }

    public boolean isCommutative() {
        return commutative;
    }

    /** Refuses, with class {@code OP}, a type that this operation is not defined for. */
    public void requireAppliesTo(Datatype type) {
        if (operator != null && (type.predefined == null || (types & bit(type.predefined)) == 0)) {
            throw new CommException(ErrorClass.OP, operator + " is not defined for " + type);
        }
    }

    /** Computes {@code inOut[i] = in[i] op inOut[i]} in this process. The buffers are what {@link Payload} takes. */
    public void reduceLocal(@Nullable Object in, @Nullable Object inOut, long count, Datatype type) {
        requireAppliesTo(type);
        Reducer.reduceLocal(this, in, inOut, count, type);
    }

    @SuppressWarnings("EnumOrdinal") // A bit set that is never stored.
    private static int bit(Predefined type) {
        return 1 << type.ordinal();
    }

    @Override
    public String toString() {
        return operator != null ? operator.name() : "a user's operation";
    }
}
