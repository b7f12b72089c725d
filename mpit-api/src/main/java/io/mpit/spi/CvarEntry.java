package io.mpit.spi;

import io.mpit.Cvar;
import org.jspecify.annotations.Nullable;

/** A cvar. Values pass as text, in the form that {@link Cvar#parse} gives. */
public abstract class CvarEntry extends Entry<Cvar> {
    protected CvarEntry(Cvar cvar, int slot) {
        super(cvar, slot);
    }

    /** The value of the process, which new objects start with. */
    public abstract String value();

    /** Applies or refuses a tool's write to one object, or with null to the process and all its objects. */
    public abstract void write(@Nullable Object owner, String text);
}
