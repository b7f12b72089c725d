package io.mpit.core.data;

import java.util.ArrayList;
import java.util.List;

/** The sizes of an item's basic elements, in packed order. It converts between counts of bytes and of elements. */
final class Signature {
    static final Signature EMPTY = new Signature(0, 0, List.of());

    /** So many items of one signature. */
    record Part(long count, Signature item) {}

    private final long bytes;
    private final long elements;

    /** Empty when all elements have one size. */
    private final List<Part> parts;

    private Signature(long bytes, long elements, List<Part> parts) {
        this.bytes = bytes;
        this.elements = elements;
        this.parts = parts;
    }

    static Signature basic(int bytes) {
        return new Signature(bytes, 1, List.of());
    }

    static Signature of(List<Part> parts) {
        List<Part> joined = new ArrayList<>();
        long bytes = 0;
        long elements = 0;
        boolean uniform = true;
        for (Part part : parts) {
            Signature item = part.item;
            if (part.count == 0 || item.bytes == 0) continue;
            uniform &= item.parts.isEmpty() && (elements == 0 || bytes / elements == item.bytes / item.elements);
            bytes += part.count * item.bytes;
            elements += part.count * item.elements;
            long before = !joined.isEmpty() && joined.getLast().item == item ? joined.removeLast().count : 0;
            joined.add(new Part(before + part.count, item));
        }
        return new Signature(bytes, elements, uniform ? List.of() : joined);
    }

    /** The elements in so many packed bytes of consecutive items, or -1 if those end inside an element. */
    long elementsIn(long packedBytes) {
        if (bytes == 0) return packedBytes == 0 ? 0 : -1;
        if (parts.isEmpty()) {
            long each = bytes / elements;
            return packedBytes % each == 0 ? packedBytes / each : -1;
        }
        long found = packedBytes / bytes * elements;
        long rest = packedBytes % bytes;
        for (Part part : parts) {
            if (rest < part.count * part.item.bytes) {
                long inside = part.item.elementsIn(rest);
                return inside < 0 ? -1 : found + inside;
            }
            rest -= part.count * part.item.bytes;
            found += part.count * part.item.elements;
        }
        return found;
    }

    /** The packed bytes of the first so many elements of consecutive items. */
    long bytesOf(long elementCount) {
        if (bytes == 0) return 0;
        if (parts.isEmpty()) return elementCount * (bytes / elements);
        long found = elementCount / elements * bytes;
        long rest = elementCount % elements;
        for (Part part : parts) {
            if (rest < part.count * part.item.elements) return found + part.item.bytesOf(rest);
            rest -= part.count * part.item.elements;
            found += part.count * part.item.bytes;
        }
        return found;
    }
}
