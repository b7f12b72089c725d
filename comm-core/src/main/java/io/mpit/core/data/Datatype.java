package io.mpit.core.data;

import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import org.jspecify.annotations.Nullable;

/**
 * How one item lies in memory. A datatype is immutable and ready for use once made. Every size, stride and displacement
 * is in bytes.
 */
public final class Datatype {
    /** Unsigned in reductions. */
    public static final Datatype BYTE = basic(Predefined.BYTE, 1, 1);

    public static final Datatype BOOLEAN = basic(Predefined.BOOLEAN, 1, 1);
    public static final Datatype CHAR = basic(Predefined.CHAR, 2, 2);
    public static final Datatype SHORT = basic(Predefined.SHORT, 2, 2);
    public static final Datatype INT = basic(Predefined.INT, 4, 4);
    public static final Datatype LONG = basic(Predefined.LONG, 8, 8);
    public static final Datatype FLOAT = basic(Predefined.FLOAT, 4, 4);
    public static final Datatype DOUBLE = basic(Predefined.DOUBLE, 8, 8);
    public static final Datatype PACKED = basic(Predefined.PACKED, 1, 1);
    public static final Datatype FLOAT_COMPLEX = basic(Predefined.FLOAT_COMPLEX, 8, 4);
    public static final Datatype DOUBLE_COMPLEX = basic(Predefined.DOUBLE_COMPLEX, 16, 8);
    public static final Datatype INT2 = pair(Predefined.INT2, INT);
    public static final Datatype SHORT_INT = pair(Predefined.SHORT_INT, SHORT);
    public static final Datatype LONG_INT = pair(Predefined.LONG_INT, LONG);
    public static final Datatype FLOAT_INT = pair(Predefined.FLOAT_INT, FLOAT);
    public static final Datatype DOUBLE_INT = pair(Predefined.DOUBLE_INT, DOUBLE);

    /** Where a range of bytes starts, and its length. */
    record Bounds(long lower, long extent) {}

    final @Nullable Predefined predefined;
    final Layout layout;
    final Signature signature;
    final int alignment;
    final boolean isResized;

    /** Whether any number of items are one run that starts at the first item's origin. */
    final boolean isDense;

    /** Up to this many items, no size or position overflows. */
    final long maxCount;

    private final long size;
    private final long lowerBound;
    private final long extent;
    private final long trueLowerBound;
    private final long trueExtent;

    Datatype(
            @Nullable Predefined predefined,
            Layout layout,
            Signature signature,
            Bounds bounds,
            Bounds trueBounds,
            int alignment,
            boolean isResized) {
        this.predefined = predefined;
        this.layout = layout;
        this.signature = signature;
        this.alignment = alignment;
        this.isResized = isResized;
        size = layout.size;
        lowerBound = bounds.lower;
        extent = TypeBuilder.limited(bounds.extent);
        trueLowerBound = trueBounds.lower;
        trueExtent = trueBounds.extent;
        isDense = layout.isRun() && layout.offset == 0 && extent == size && size > 0;
        maxCount = TypeBuilder.MAX_BYTES / Math.max(1, Math.max(size, Math.abs(extent)));
        if (trueLowerBound < 0 || extent < 0) Slices.startRemembering();
    }

    private static Datatype basic(Predefined which, int size, int alignment) {
        Bounds bounds = new Bounds(0, size);
        return new Datatype(which, Layout.run(size), Signature.basic(size), bounds, bounds, alignment, false);
    }

    private static Datatype pair(Predefined which, Datatype value) {
        return new TypeBuilder()
                .add(0, 1, 0, 1, value)
                .add(Math.max(Integer.BYTES, value.size), 1, 0, 1, INT)
                .build(which);
    }

    public static Datatype contiguous(long count, Datatype old) {
        return vector(count, 1, old.extent, old);
    }

    /** {@code count} blocks of {@code blockLength} items, whose starts are {@code strideBytes} apart. */
    public static Datatype vector(long count, long blockLength, long strideBytes, Datatype old) {
        return new TypeBuilder().add(0, count, strideBytes, blockLength, old).build(null);
    }

    public static Datatype indexed(int[] blockLengths, long[] displacementBytes, Datatype old) {
        requireOneEach(blockLengths, displacementBytes.length, "displacements");
        TypeBuilder builder = new TypeBuilder();
        for (int i = 0; i < blockLengths.length; i++) builder.add(displacementBytes[i], 1, 0, blockLengths[i], old);
        return builder.build(null);
    }

    public static Datatype struct(int[] blockLengths, long[] displacementBytes, Datatype[] types) {
        requireOneEach(blockLengths, displacementBytes.length, "displacements");
        requireOneEach(blockLengths, types.length, "types");
        TypeBuilder builder = new TypeBuilder();
        for (int i = 0; i < blockLengths.length; i++) {
            builder.add(displacementBytes[i], 1, 0, blockLengths[i], types[i]);
        }
        return builder.build(null);
    }

    /** The same data with other bounds, which space consecutive items differently. */
    public static Datatype resized(Datatype old, long lowerBound, long extent) {
        Bounds bounds = new Bounds(TypeBuilder.limited(lowerBound), extent);
        Bounds trueBounds = new Bounds(old.trueLowerBound, old.trueExtent);
        return new Datatype(null, old.layout, old.signature, bounds, trueBounds, old.alignment, true);
    }

    private static void requireOneEach(int[] blockLengths, int given, String what) {
        if (given < blockLengths.length) {
            throw new CommException(ErrorClass.ARG, blockLengths.length + " blocks have only " + given + " " + what);
        }
    }

    /** The packed bytes of one item. */
    public long size() {
        return size;
    }

    public long lowerBound() {
        return lowerBound;
    }

    /** The distance from one item to the next. */
    public long extent() {
        return extent;
    }

    /** The offset of the lowest byte of data. */
    public long trueLowerBound() {
        return trueLowerBound;
    }

    /** The bytes from the lowest byte of data to the highest. */
    public long trueExtent() {
        return trueExtent;
    }

    public boolean isPredefined() {
        return predefined != null;
    }

    /** The items in a message of so many bytes, or -1 if that is not a whole number. */
    public long countIn(long packedBytes) {
        if (size == 0) return 0;
        return packedBytes % size == 0 ? packedBytes / size : -1;
    }

    /** The basic elements in a message of so many bytes, or -1 if it ends inside one. A pair is two elements. */
    public long elementsIn(long packedBytes) {
        return signature.elementsIn(packedBytes);
    }

    /** The size of a message that holds so many basic elements. */
    public long bytesOfElements(long elements) {
        return signature.bytesOf(elements);
    }

    @Override
    public String toString() {
        return predefined != null ? predefined.name() : "a derived type of size " + size + " and extent " + extent;
    }
}
