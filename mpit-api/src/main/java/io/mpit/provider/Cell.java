package io.mpit.provider;

/** One object's part of a declaration. */
abstract class Cell {
    /** Makes a declaration's cell for an object. */
    interface Maker {
        Cell make(Published object);
    }

    /** The object is closing: touch its words no more. */
    abstract void detach();
}
