package io.mpit.provider;

/** A sum that one thread at a time updates, with a load and a store. It rests under {@code instrument=off}. */
public final class Counter extends PageCell {
    /** Loading the sum back from the page would double what the JIT has to compile for each update. */
    private long sum;

    Counter(int word) {
        super(word);
    }

    public void increment() {
        add(1);
    }

    public void add(long amount) {
        if (Instrumentation.COUNTING.isOn()) {
            MEMORY.set(word, sum += amount);
        }
    }
}
