package io.mpit.core;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A first-in, first-out queue for each key, with every step in constant time. The links are array indices, so that
 * queueing makes no garbage and costs the collector one reference store.
 */
final class KeyedQueues<T> {
    /** No node. Node numbers start at 1, so that fresh arrays are empty. */
    static final int NONE = 0;

    private static final int FIRST_CAPACITY = 128;

    /** Above this, the arrays are let go when the last item leaves. */
    private static final int KEPT_CAPACITY = 1 << 15;

    // Open addressing from a key to the first node of its circular list.
    private long[] slotKeys = new long[FIRST_CAPACITY];
    private int[] heads = new int[FIRST_CAPACITY];
    private int keyCount;

    private int[] next = new int[FIRST_CAPACITY];
    private int[] previous = new int[FIRST_CAPACITY];
    private @Nullable Object[] items = new Object[FIRST_CAPACITY];
    private int freeNodes;
    private int nodesMade;
    private int size;

    /** Returns the item's node. */
    int add(long key, T item) {
        int node = newNode();
        items[node] = item;
        size++;
        int slot = slotOf(key);
        int head = heads[slot];
        if (head == NONE) {
            next[node] = node;
            previous[node] = node;
            slotKeys[slot] = key;
            heads[slot] = node;
            if (++keyCount > heads.length >> 2) growSlots();
        } else {
            int tail = previous[head];
            next[node] = head;
            previous[node] = tail;
            next[tail] = node;
            previous[head] = node;
        }
        return node;
    }

    @SuppressWarnings("unchecked") // Only add stores items.
    @Nullable
    T first(long key) {
        return (T) items[heads[slotOf(key)]];
    }

    void remove(long key, int node) {
        int slot = slotOf(key);
        int after = next[node];
        if (after == node) {
            removeSlot(slot);
        } else {
            int before = previous[node];
            next[before] = after;
            previous[after] = before;
            if (heads[slot] == node) heads[slot] = after;
        }
        items[node] = null;
        next[node] = freeNodes;
        freeNodes = node;
        if (--size == 0 && items.length > KEPT_CAPACITY) shrink();
    }

    boolean isEmpty() {
        return size == 0;
    }

    /** A copy, in no order. */
    @SuppressWarnings("unchecked") // Only add stores items.
    List<T> items() {
        List<T> all = new ArrayList<>(size);
        for (int node = 1; all.size() < size; node++) {
            Object item = items[node];
            if (item != null) all.add((T) item);
        }
        return all;
    }

    private int slotOf(long key) {
        int mask = heads.length - 1;
        int slot = LongMap.hash(key) & mask;
        while (slotKeys[slot] != key && heads[slot] != NONE) slot = (slot + 1) & mask;
        return slot;
    }

    private int newNode() {
        int node = freeNodes;
        if (node != NONE) {
            freeNodes = next[node];
            return node;
        }
        if (++nodesMade == items.length) resizeNodes(2 * nodesMade);
        return nodesMade;
    }

    private void removeSlot(int emptied) {
        keyCount--;
        int mask = heads.length - 1;
        int gap = emptied;
        for (int slot = (gap + 1) & mask; heads[slot] != NONE; slot = (slot + 1) & mask) {
            if (LongMap.mayFill(gap, slot, LongMap.hash(slotKeys[slot]) & mask, mask)) {
                slotKeys[gap] = slotKeys[slot];
                heads[gap] = heads[slot];
                gap = slot;
            }
        }
        heads[gap] = NONE;
    }

    private void growSlots() {
        long[] oldKeys = slotKeys;
        int[] oldHeads = heads;
        slotKeys = new long[2 * oldKeys.length];
        heads = new int[slotKeys.length];
        for (int i = 0; i < oldKeys.length; i++) {
            if (oldHeads[i] == NONE) continue;
            int slot = slotOf(oldKeys[i]);
            slotKeys[slot] = oldKeys[i];
            heads[slot] = oldHeads[i];
        }
    }

    private void resizeNodes(int capacity) {
        next = Arrays.copyOf(next, capacity);
        previous = Arrays.copyOf(previous, capacity);
        items = Arrays.copyOf(items, capacity);
    }

    private void shrink() {
        slotKeys = new long[FIRST_CAPACITY];
        heads = new int[FIRST_CAPACITY];
        resizeNodes(FIRST_CAPACITY);
        freeNodes = NONE;
        nodesMade = 0;
    }
}
