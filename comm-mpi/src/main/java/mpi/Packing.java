package mpi;

import io.mpit.core.data.Payload;
import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import java.lang.ref.Reference;
import org.jspecify.annotations.Nullable;

/** Moves items between a program's buffer and an array of their packed bytes. Each call returns the next position. */
final class Packing {
    private Packing() {}

    static int pack(@Nullable Object buf, int count, Datatype type, byte[] packed, int position) {
        Payload items = new Payload().bind(buf, 0, count, type.committed());
        copy(items, range(packed, position, items.bytes()), buf);
        return position + (int) items.bytes();
    }

    static int unpack(byte[] packed, int position, @Nullable Object buf, int count, Datatype type) {
        Payload items = new Payload().bind(buf, 0, count, type.committed()).requireWritable();
        copy(range(packed, position, items.bytes()), items, buf);
        return position + (int) items.bytes();
    }

    static int size(int count, long itemBytes) {
        if (count < 0 || (count > 0 && itemBytes > Integer.MAX_VALUE / count)) {
            throw new CommException(ErrorClass.COUNT, "incount " + count + " is negative, or packs into 2 GiB or more");
        }
        return (int) (count * itemBytes);
    }

    private static void copy(Payload from, Payload to, @Nullable Object buf) {
        try {
            Payload.copy(from, 0, to, 0, from.bytes());
        } finally {
            Reference.reachabilityFence(buf);
        }
    }

    private static Payload range(byte[] packed, int position, long bytes) {
        if (position < 0) throw new CommException(ErrorClass.ARG, "position " + position + " is negative");
        if (bytes > packed.length - position) {
            throw new CommException(
                    ErrorClass.TRUNCATE,
                    bytes + " packed bytes at position " + position + " do not fit an array of " + packed.length);
        }
        return new Payload().bind(packed, position, bytes, io.mpit.core.data.Datatype.BYTE);
    }
}
