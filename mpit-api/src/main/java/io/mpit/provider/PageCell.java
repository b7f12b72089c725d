package io.mpit.provider;

import io.mpit.spi.Backends;
import io.mpit.spi.Memory;

/** A cell that is written in place in the page. */
abstract class PageCell extends Cell {
    static final Memory MEMORY = Backends.get().store().memory();

    int word;

    /** Applied to the index of an element, so that an array with no place needs no branch. */
    int mask;

    PageCell(int word) {
        this.word = word;
        this.mask = word == Memory.NOWHERE ? 0 : -1;
    }

    final int element(int index) {
        return word + (index & mask);
    }

    @Override
    void detach() {
        mask = 0;
        word = Memory.NOWHERE;
    }
}
