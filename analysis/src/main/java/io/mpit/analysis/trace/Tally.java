package io.mpit.analysis.trace;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Finds the key with the largest total in bounded memory, by the space-saving method: a newcomer ousts the least. */
final class Tally<K> {
    private static final int CAPACITY = 16;

    private final Map<K, Total> totals = new LinkedHashMap<>(2);

    private static final class Total implements Comparable<Total> {
        long amount;

        @Override
        public int compareTo(Total other) {
            return Long.compare(amount, other.amount);
        }
    }

    void add(K key, long amount) {
        Total total = totals.get(key);
        if (total == null) {
            total = totals.size() < CAPACITY ? new Total() : removeLeast();
            totals.put(key, total);
        }
        total.amount += amount;
    }

    private Total removeLeast() {
        Map.Entry<K, Total> least = Collections.min(totals.entrySet(), Map.Entry.comparingByValue());
        Total total = least.getValue();
        totals.remove(least.getKey());
        return total;
    }

    /** Needs at least one key. */
    K largest() {
        return Collections.max(totals.entrySet(), Map.Entry.comparingByValue()).getKey();
    }
}
