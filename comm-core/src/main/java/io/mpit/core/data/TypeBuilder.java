package io.mpit.core.data;

import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds up blocks of older types into a new one: its layout, signature and bounds. */
final class TypeBuilder {
    /** No size or displacement passes this, so that sums of a few cannot overflow. */
    static final long MAX_BYTES = 1L << 60;

    private final List<Layout> layouts = new ArrayList<>();
    private final List<Signature.Part> signatures = new ArrayList<>();
    private final Span data = new Span();
    private final Span natural = new Span();
    private final Span resized = new Span();
    private long size;
    private int alignment = 1;

    /** Adds {@code count} blocks, {@code stride} bytes apart, of {@code length} items each. */
    TypeBuilder add(long displacement, long count, long stride, long length, Datatype type) {
        if (count < 0) throw new CommException(ErrorClass.COUNT, "count " + count + " is negative");
        if (length < 0) throw new CommException(ErrorClass.ARG, "block length " + length + " is negative");
        if (count == 0 || length == 0) return this;
        long lastBlock = product(count - 1, stride);
        long lastItem = product(length - 1, type.extent());
        long low = limited(displacement) + Math.min(0, lastBlock) + Math.min(0, lastItem);
        long high = displacement + Math.max(0, lastBlock) + Math.max(0, lastItem);
        long upperBound = type.lowerBound() + type.extent();
        if (type.isResized) resized.include(low + type.lowerBound(), high + upperBound);
        if (type.size() == 0) return this;
        natural.include(low + type.lowerBound(), high + upperBound);
        data.include(low + type.trueLowerBound(), high + type.trueLowerBound() + type.trueExtent());
        long items = product(count, length);
        size = limited(size + product(items, type.size()));
        alignment = Math.max(alignment, type.alignment);
        Layout block = Layout.repeat(length, type.extent(), type.layout);
        layouts.add(Layout.repeat(count, stride, block).shifted(displacement));
        signatures.add(new Signature.Part(items, type.signature));
        return this;
    }

    Datatype build(@Nullable Predefined predefined) {
        // As in the standard, bounds that were set by resizing override all others, and are not padded.
        Span bounds = resized.isSet ? resized : natural;
        long extent = bounds.high - bounds.low;
        if (!resized.isSet) extent = Math.ceilDiv(extent, alignment) * alignment;
        return new Datatype(
                predefined,
                Layout.list(layouts),
                Signature.of(signatures),
                new Datatype.Bounds(bounds.low, extent),
                new Datatype.Bounds(data.low, data.high - data.low),
                alignment,
                resized.isSet);
    }

    static long product(long a, long b) {
        if (Math.abs((double) a * b) > MAX_BYTES) throw tooLarge();
        return a * b;
    }

    static long limited(long bytes) {
        if (bytes > MAX_BYTES || bytes < -MAX_BYTES) throw tooLarge();
        return bytes;
    }

    private static CommException tooLarge() {
        return new CommException(ErrorClass.ARG, "the datatype would span more than 2^60 bytes");
    }

    private static final class Span {
        private boolean isSet;
        private long low;
        private long high;

        void include(long from, long to) {
            low = limited(isSet ? Math.min(low, from) : from);
            high = limited(isSet ? Math.max(high, to) : to);
            isSet = true;
        }
    }
}
