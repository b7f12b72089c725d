package io.mpit.core;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A map from {@code long} keys that boxes nothing: open addressing with linear probing. */
final class LongMap<V> {
    private static final int FIRST_CAPACITY = 8;

    private long[] keys = new long[FIRST_CAPACITY];
    private @Nullable Object[] values = new Object[FIRST_CAPACITY];
    private int size;

    // Messages come in runs to one peer and on one communicator.
    private long recentKey;
    private @Nullable V recentValue;

    static int hash(long key) {
        // Consecutive keys, as tags often are, share cache lines. The gaps between them keep probes short.
        return (int) (((key >>> 3) * 0x9E3779B97F4A7C15L) >>> Integer.SIZE) + 2 * (int) (key & 7);
    }

    /** Whether an entry in {@code slot} that belongs at {@code home} may move back to fill {@code gap}. */
    static boolean mayFill(int gap, int slot, int home, int mask) {
        return ((slot - home) & mask) >= ((slot - gap) & mask);
    }

    @SuppressWarnings("unchecked") // Only put stores values.
    @Nullable
    V get(long key) {
        if (key != recentKey) {
            recentValue = (V) values[slotOf(key)];
            recentKey = key;
        }
        return recentValue;
    }

    void put(long key, V value) {
        if (key == recentKey) recentValue = value;
        int slot = slotOf(key);
        if (values[slot] == null) size++;
        keys[slot] = key;
        values[slot] = value;
        if (size > keys.length / 2) grow();
    }

    void remove(long key) {
        if (key == recentKey) recentValue = null;
        int gap = slotOf(key);
        if (values[gap] == null) return;
        size--;
        int mask = keys.length - 1;
        for (int slot = (gap + 1) & mask; values[slot] != null; slot = (slot + 1) & mask) {
            if (mayFill(gap, slot, hash(keys[slot]) & mask, mask)) {
                keys[gap] = keys[slot];
                values[gap] = values[slot];
                gap = slot;
            }
        }
        values[gap] = null;
    }

    boolean isEmpty() {
        return size == 0;
    }

    /** A copy, so the map may change while it is walked. */
    @SuppressWarnings("unchecked") // Only put stores values.
    List<V> values() {
        List<V> all = new ArrayList<>(size);
        for (Object value : values) {
            if (value != null) all.add((V) value);
        }
        return all;
    }

    private int slotOf(long key) {
        int mask = keys.length - 1;
        int slot = hash(key) & mask;
        while (keys[slot] != key && values[slot] != null) slot = (slot + 1) & mask;
        return slot;
    }

    private void grow() {
        long[] oldKeys = keys;
        @Nullable Object[] oldValues = values;
        keys = new long[2 * oldKeys.length];
        values = new Object[keys.length];
        for (int i = 0; i < oldKeys.length; i++) {
            if (oldValues[i] == null) continue;
            int slot = slotOf(oldKeys[i]);
            keys[slot] = oldKeys[i];
            values[slot] = oldValues[i];
        }
    }
}
