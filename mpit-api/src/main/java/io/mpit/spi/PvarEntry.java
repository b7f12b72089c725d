package io.mpit.spi;

import io.mpit.Pvar;
import org.jspecify.annotations.Nullable;

/** A pvar: {@code width} bits from bit {@code shift} of its word, or of each word of its array. */
public abstract class PvarEntry extends Entry<Pvar> {
    private final int shift;
    private final int width;

    protected PvarEntry(Pvar pvar, int slot, int shift, int width) {
        super(pvar, slot);
        this.shift = shift;
        this.width = width;
    }

    public final int shift() {
        return shift;
    }

    public final int width() {
        return width;
    }

    /** Counts one more (+1) or one fewer (-1) tool that needs the variable measured. */
    public abstract void demand(int change);

    /** For a watermark: the marks on an object's level, or with null on the total of all objects. */
    public abstract Marks marks(@Nullable Object owner);
}
