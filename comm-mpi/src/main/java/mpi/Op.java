package mpi;

import io.mpit.core.data.Reduction;
import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An associative operation for reductions: one of those in {@link MPI}, or a program's own. */
public final class Op implements Freeable {
    private final @Nullable Reduction predefined;
    private final @Nullable UserFunction function;
    private final boolean commutative;
    private boolean freed;

    /** The function as last used, so that repeated reductions make no garbage. */
    private @Nullable Binding lastBinding;

    /**
     * Makes an operation. It may be called before {@code Init}.
     *
     * @param commute whether operands may be combined in any order; if not, they are combined in rank order
     */
    public Op(UserFunction function, boolean commute) {
        this.predefined = null;
        this.function = Objects.requireNonNull(function, "function");
        this.commutative = commute;
    }

    /** A predefined operation. Null stands for those that only one-sided calls take. */
    Op(@Nullable Reduction predefined) {
        this.predefined = predefined;
        this.function = null;
        this.commutative = true;
    }

    public boolean isCommutative() {
        return commutative;
    }

    public boolean isNull() {
        return freed;
    }

    @Override
    public void free() throws MPIException {
        Library.check();
        if (function == null) throw Errors.raise(MPI.ERR_OP, "a predefined op cannot be freed");
        freed = true;
    }

    /** This operation as the core applies it to items of a type. */
    Reduction on(Datatype type) {
        return predefined != null ? predefined : bind(type);
    }

    @SuppressWarnings("ReferenceEquality") // The function must be handed the caller's own object.
    private Reduction bind(Datatype type) {
        if (function == null) throw new CommException(ErrorClass.OP, "REPLACE and NO_OP cannot be used to reduce");
        if (freed) throw new CommException(ErrorClass.OP, "the op has been freed");
        Binding binding = lastBinding;
        if (binding == null || binding.type != type) {
            binding = new Binding(function, commutative, type);
            lastBinding = binding;
        }
        return binding.reduction;
    }

    private static final class Binding implements Reduction.Function {
        private final UserFunction function;
        final Datatype type;
        final Reduction reduction;

        Binding(UserFunction function, boolean commutative, Datatype type) {
            this.function = function;
            this.type = type;
            this.reduction = Reduction.of(this, commutative);
        }

        @Override
        public void apply(ByteBuffer in, ByteBuffer inOut, int count, io.mpit.core.data.Datatype layout) {
            try {
                if (type.base == boolean.class) function.callWithArrays(in, inOut, count, type);
                else function.call(in, inOut, count, type);
            } catch (MPIException | RuntimeException e) {
                throw new Errors.UserFailure(e);
            }
        }
    }
}
