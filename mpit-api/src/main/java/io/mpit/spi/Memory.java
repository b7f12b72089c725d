package io.mpit.spi;

/** The words of the page, by index. There is one instance, held in a constant, so calls compile to single accesses. */
public abstract class Memory {
    /** The first of eight words that nobody reads. Values that have no place are written here. */
    public static final int NOWHERE = 16;

    /** A plain load, for the word's one writer. */
    public abstract long get(int word);

    /** An atomic store with no ordering. */
    public abstract void set(int word, long value);

    /** An atomic addition. */
    public abstract void add(int word, long amount);
}
