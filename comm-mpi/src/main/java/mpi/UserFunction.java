package mpi;

import io.mpit.core.data.Payload;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;

/**
 * A program's own reduction, for {@link Op#Op(UserFunction, boolean)}. Override one of the two methods to compute {@code
 * inOut[i] = in[i] op inOut[i]}, where {@code in} comes from the lower ranks. {@code count} is in items of {@code type},
 * and may be only part of the whole vector.
 */
public abstract class UserFunction {
    public UserFunction() {}

    /** Works on arrays of the type's base element. Structs and pairs arrive as {@code byte[]}. */
    public void call(Object inVec, Object inOutVec, int count, Datatype type) throws MPIException {
        throw new UnsupportedOperationException(getClass().getName() + " does not override call(Object, Object, ...)");
    }

    /** Works on direct buffers in native order, which saves three copies. They are valid only during the call. */
    public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype type) throws MPIException {
        callWithArrays(in, inOut, count, type);
    }

    final void callWithArrays(ByteBuffer in, ByteBuffer inOut, int count, Datatype type) throws MPIException {
        int length = Math.toIntExact(count * (type.extentBytes() / type.baseBytes));
        long bytes = (long) length * type.baseBytes;
        Object inVec = Array.newInstance(type.base, length);
        Object inOutVec = Array.newInstance(type.base, length);
        copy(in, inVec, bytes);
        copy(inOut, inOutVec, bytes);
        call(inVec, inOutVec, count, type);
        copy(inOutVec, inOut, bytes);
    }

    private static void copy(Object from, Object to, long bytes) {
        var type = io.mpit.core.data.Datatype.BYTE;
        Payload.copy(new Payload().bind(from, 0, bytes, type), 0, new Payload().bind(to, 0, bytes, type), 0, bytes);
    }
}
