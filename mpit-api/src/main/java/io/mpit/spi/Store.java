package io.mpit.spi;

import io.mpit.Binding;
import io.mpit.MpitObject;

/** Keeps the values of this process where readers find them. No method takes a writer's lock. */
public interface Store {
    Memory memory();

    /** The block of a kind's totals. For {@link Binding#NO_OBJECT} it holds the process's own variables. */
    Block totals(Binding binding);

    /** The owner is handed back to {@link PvarEntry#marks} and {@link CvarEntry#write}. */
    Block publish(MpitObject object, Object owner);

    /** Takes up a change of {@link Identity#current}. */
    void identityChanged();

    void keepAtExit(boolean keep);
}
