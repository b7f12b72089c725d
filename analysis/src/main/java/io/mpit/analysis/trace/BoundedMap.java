package io.mpit.analysis.trace;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A map that forgets its oldest entries. What waits for its other half in a trace may wait for ever, if that half fell
 * in a pause or was never recorded.
 */
class BoundedMap<K, V> extends LinkedHashMap<K, V> {
    private static final long serialVersionUID = 1L;
    private static final int CAPACITY = 200_000;

    /** Hears of an entry as it is forgotten. */
    void forgotten(K key) {}

    @Override
    protected final boolean removeEldestEntry(Map.Entry<K, V> eldest) {
        if (size() <= CAPACITY) return false;
        forgotten(eldest.getKey());
        return true;
    }
}
