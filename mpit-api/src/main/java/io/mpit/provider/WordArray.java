package io.mpit.provider;

import java.util.Objects;

/** An array of words, each with one writer at a time. */
public final class WordArray extends PageCell {
    private final int length;

    WordArray(int word, int length) {
        super(word);
        this.length = length;
    }

    public int length() {
        return length;
    }

    /** Stores an element, at every level of {@code instrument}. */
    public void set(int index, long value) {
        MEMORY.set(element(Objects.checkIndex(index, length)), value);
    }

    /** Adds to an element of an array of sums. It rests under {@code instrument=off}. */
    public void add(int index, long amount) {
        if (Instrumentation.counting) {
            int at = element(Objects.checkIndex(index, length));
            MEMORY.set(at, MEMORY.get(at) + amount);
        }
    }
}
