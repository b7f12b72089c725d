package io.mpit.core.collective;

import io.mpit.core.data.Datatype;
import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import org.jspecify.annotations.Nullable;

/** A place and a size for each rank's share of a buffer. It is filled anew for each call. */
final class Blocks {
    private final Buffers buffers;
    private final boolean isOutput;
    private long[] places = new long[0];
    private long[] sizes = new long[0];
    private boolean listed;
    private long start;
    private long itemBytes;
    private long itemsEach;

    /** So many of the first blocks have one more item. */
    private long longer;

    Blocks(Buffers buffers, boolean isOutput) {
        this.buffers = buffers;
        this.isOutput = isOutput;
    }

    /** Binds so many consecutive blocks of {@code items} each. */
    Blocks bindEqual(@Nullable Object memory, int items, Datatype type, int count) {
        if (items < 0) throw negative(items);
        return equal(bind(memory, 0, (long) items * count, type), items * type.size());
    }

    /** Binds blocks whose displacements are in extents. */
    Blocks bindVarying(
            @Nullable Object memory, int @Nullable [] items, int @Nullable [] displacements, Datatype type, int count) {
        int[] counts = required(items, count, "counts");
        int[] starts = required(displacements, count, "displacements");
        list(count);
        for (int i = 0; i < count; i++) {
            // An offset that overflows is outside any buffer, and stays so when it is clamped.
            long offset = Math.abs((double) starts[i] * type.extent()) < Long.MAX_VALUE / 2.0
                    ? starts[i] * type.extent()
                    : Long.MAX_VALUE / 2;
            set(i, bind(memory, offset, counts[i], type), counts[i] * type.size());
        }
        return this;
    }

    /** Binds blocks that each have a type, and whose displacements are in bytes. */
    Blocks bindTyped(
            @Nullable Object memory,
            int @Nullable [] items,
            int @Nullable [] displacements,
            Datatype @Nullable [] types,
            int count) {
        int[] counts = required(items, count, "counts");
        int[] starts = required(displacements, count, "displacements");
        if (types == null || types.length < count) throw tooFew("types", count);
        list(count);
        for (int i = 0; i < count; i++) {
            set(i, bind(memory, starts[i], counts[i], types[i]), counts[i] * types[i].size());
        }
        return this;
    }

    /** Consecutive blocks of different sizes. */
    Blocks consecutive(long place, int[] counts, long bytesPerItem, int count) {
        list(count);
        for (int i = 0; i < count; i++) set(i, i == 0 ? place : places[i - 1] + sizes[i - 1], counts[i] * bytesPerItem);
        return this;
    }

    static long total(int @Nullable [] items, int count) {
        int[] counts = required(items, count, "counts");
        long total = 0;
        for (int i = 0; i < count; i++) {
            if (counts[i] < 0) throw negative(counts[i]);
            total += counts[i];
        }
        return total;
    }

    /** Where consecutive blocks start, and then where the last ends. */
    static int[] startsOf(int[] counts) {
        int[] starts = new int[counts.length + 1];
        for (int i = 0; i < counts.length; i++) starts[i + 1] = Math.addExact(starts[i], counts[i]);
        return starts;
    }

    private long bind(@Nullable Object memory, long byteOffset, long items, Datatype type) {
        return isOutput
                ? buffers.output(memory, byteOffset, items, type)
                : buffers.input(memory, byteOffset, items, type);
    }

    private static int[] required(int @Nullable [] values, int count, String what) {
        if (values == null || values.length < count) throw tooFew(what, count);
        return values;
    }

    private static CommException tooFew(String what, int count) {
        return new CommException(ErrorClass.ARG, "the array of " + what + " must have " + count + " entries");
    }

    private static CommException negative(int items) {
        return new CommException(ErrorClass.COUNT, "count " + items + " is negative");
    }

    /** So many blocks that are all the present first one. */
    Blocks repeatFirst(int count) {
        long place = place(0);
        long bytes = bytes(0);
        list(count);
        for (int i = 0; i < count; i++) set(i, place, bytes);
        return this;
    }

    /** Consecutive blocks of one size. */
    Blocks equal(long place, long bytesEach) {
        return even(place, bytesEach, 1, 0);
    }

    /** Consecutive blocks that share out whole items as evenly as can be. */
    Blocks split(long place, long bytes, long itemBytes, int count) {
        long items = bytes / itemBytes;
        return even(place, itemBytes, items / count, items % count);
    }

    private Blocks even(long place, long itemBytes, long itemsEach, long longer) {
        listed = false;
        start = place;
        this.itemBytes = itemBytes;
        this.itemsEach = itemsEach;
        this.longer = longer;
        return this;
    }

    /** Blocks that the caller will {@link #set} one by one. */
    Blocks list(int count) {
        listed = true;
        if (places.length < count) {
            places = new long[count];
            sizes = new long[count];
        }
        return this;
    }

    void set(int index, long place, long bytes) {
        places[index] = place;
        sizes[index] = bytes;
    }

    boolean isListed() {
        return listed;
    }

    long place(int index) {
        return listed ? places[index] : start + (index * itemsEach + Math.min(index, longer)) * itemBytes;
    }

    long bytes(int index) {
        return listed ? sizes[index] : (index < longer ? itemsEach + 1 : itemsEach) * itemBytes;
    }

    long totalBytes(int count) {
        if (!listed) return place(count) - start;
        long total = 0;
        for (int i = 0; i < count; i++) total += sizes[i];
        return total;
    }
}
