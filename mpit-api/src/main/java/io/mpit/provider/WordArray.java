package io.mpit.provider;

import io.mpit.ErrorCode;
import io.mpit.MpitException;
import io.mpit.spi.Memory;
import java.util.Objects;

/** An array of words, each with one writer at a time. */
public final class WordArray extends PageCell {
    private final int length;

    private final boolean permanent;

    WordArray(int word, int length, boolean permanent) {
        super(word);
        this.permanent = permanent;
        this.length = length;
    }

    /** One element of an array of the process's, which is cheaper to set than through its index. */
    public static final class Element {
        /** Stands in where there is no element to be had; what is set in it goes nowhere. */
        public static final Element NONE = new Element(Memory.NOWHERE);

        private final int word;

        private Element(int word) {
            this.word = word;
        }

        public void set(long value) {
            MEMORY.set(word, value);
        }
    }

    /** Refuses an array that belongs to an object, whose words are given to others when it goes. */
    public Element elementAt(int index) {
        if (!permanent) {
            throw new MpitException(ErrorCode.INVALID, "only an array of the process has lasting elements");
        }
        return new Element(element(Objects.checkIndex(index, length)));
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
        if (Instrumentation.COUNTING.isOn()) {
            int at = element(Objects.checkIndex(index, length));
            MEMORY.set(at, MEMORY.get(at) + amount);
        }
    }
}
