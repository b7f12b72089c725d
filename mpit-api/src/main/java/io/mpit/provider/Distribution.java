package io.mpit.provider;

import io.mpit.Buckets;

/** A histogram of values that are not negative. It rests under {@code instrument=off}. */
public final class Distribution extends PageCell {
    Distribution(int word) {
        super(word);
    }

    /** Records a value; for one thread at a time. */
    public void record(long value) {
        if (Instrumentation.COUNTING.isOn()) {
            int bucket = element(1 + Buckets.indexOf(value));
            MEMORY.set(bucket, MEMORY.get(bucket) + 1);
            MEMORY.set(word, MEMORY.get(word) + Math.max(0, value));
        }
    }

    /** Records a value atomically. Where threads record at once, all must use this form. */
    public void recordShared(long value) {
        if (Instrumentation.COUNTING.isOn()) {
            MEMORY.add(element(1 + Buckets.indexOf(value)), 1);
            MEMORY.add(word, Math.max(0, value));
        }
    }
}
