package io.mpit.provider;

/** A sum that any number of threads update at once. It rests under {@code instrument=off}. */
public final class SharedCounter extends PageCell {
    SharedCounter(int word) {
        super(word);
    }

    public void increment() {
        add(1);
    }

    public void add(long amount) {
        if (Instrumentation.COUNTING.isOn()) {
            MEMORY.add(word, amount);
        }
    }
}
