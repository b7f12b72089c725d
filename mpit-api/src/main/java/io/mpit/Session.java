package io.mpit;

/** A set of pvar handles. Nothing done to one handle affects another. Closing the session frees them all. */
public interface Session extends AutoCloseable {
    /**
     * A stopped handle on the total of the process, freed objects included. A value that cannot be added up, such as a
     * state, is that of the only live object.
     */
    PvarHandle handle(Pvar pvar);

    /** A stopped handle on the value of one live object. */
    PvarHandle handle(Pvar pvar, Bindable object);

    /** Starts every handle that is not continuous. */
    void startAll();

    /** Stops every handle that is not continuous. */
    void stopAll();

    /** Resets every handle that is not readonly. */
    void resetAll();

    @Override
    void close();
}
