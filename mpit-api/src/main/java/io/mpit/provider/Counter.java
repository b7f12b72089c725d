package io.mpit.provider;

/** A sum that one thread at a time updates, with a load and a store. It rests under {@code instrument=off}. */
public final class Counter extends PageCell {
    Counter(int word) {
        super(word);
    }

    public void increment() {
        add(1);
    }

    public void add(long amount) {
        if (Instrumentation.COUNTING.isOn()) {
            int at = word;
            MEMORY.set(at, MEMORY.get(at) + amount);
        }
    }
}
