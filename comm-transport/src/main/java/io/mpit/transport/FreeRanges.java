package io.mpit.transport;

import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The free parts of a slab. The lowest that fits is taken, which keeps the pages ever touched few. */
final class FreeRanges {
    static final long NONE = -1;

    private final TreeMap<Long, Long> bytesByOffset = new TreeMap<>();

    FreeRanges(long bytes) {
        bytesByOffset.put(0L, bytes);
    }

    long take(long bytes) {
        long start = firstFit(bytes);
        if (start == NONE) return NONE;
        long length = Objects.requireNonNull(bytesByOffset.remove(start));
        if (length > bytes) bytesByOffset.put(start + bytes, length - bytes);
        return start;
    }

    private long firstFit(long bytes) {
        for (Map.Entry<Long, Long> range : bytesByOffset.entrySet()) {
            if (range.getValue() >= bytes) return range.getKey();
        }
        return NONE;
    }

    void give(long offset, long bytes) {
        Long after = bytesByOffset.remove(offset + bytes);
        long end = offset + bytes + (after == null ? 0 : after);
        Map.Entry<Long, Long> before = bytesByOffset.lowerEntry(offset);
        long start = before != null && before.getKey() + before.getValue() == offset ? before.getKey() : offset;
        bytesByOffset.put(start, end - start);
    }
}
