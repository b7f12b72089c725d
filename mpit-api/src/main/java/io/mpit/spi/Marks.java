package io.mpit.spi;

/**
 * The running marks on one level. A mark is a word of the page; its value is the extreme of that word and of the level's
 * extreme since the last fold, which must be loaded first. Each method takes the writer's lock.
 */
public interface Marks {
    /** How far the word of a level's lifetime peak lies after that of its value. */
    int PEAK = 1;

    /** Likewise, its lifetime low. */
    int LOW = 2;

    /** The word that holds the level's extreme since the last fold. */
    int sinceFold(boolean high);

    /** Starts a new or running mark at the present level, and returns the value that a running one had. */
    long restart(int word, boolean high);

    void close(int word);
}
