package io.mpit.transport;

import java.util.Map;
import java.util.TreeMap;

/** The free parts of a slab. The lowest that fits is taken, which keeps the pages ever touched few. */
final class FreeRanges {
    static final long NONE = -1;

    private final TreeMap<Long, Long> bytesByOffset = new TreeMap<>();

    FreeRanges(long bytes) {
        bytesByOffset.put(0L, bytes);
    }

    long take(long bytes) {
        for (Map.Entry<Long, Long> range : bytesByOffset.entrySet()) {
            long offset = range.getKey();
            long left = range.getValue() - bytes;
            if (left >= 0) {
                bytesByOffset.remove(offset);
                if (left > 0) bytesByOffset.put(offset + bytes, left);
                return offset;
            }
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
