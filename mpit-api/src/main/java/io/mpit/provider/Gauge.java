package io.mpit.provider;

/** A value that its owner sets: a state, a size or a share. Any thread may set it. */
public final class Gauge extends PageCell {
    private final boolean real;

    Gauge(int word, boolean real) {
        super(word);
        this.real = real;
    }

    public void set(long value) {
        MEMORY.set(word, real ? Double.doubleToRawLongBits((double) value) : value);
    }

    public void set(double value) {
        MEMORY.set(word, real ? Double.doubleToRawLongBits(value) : Math.round(value));
    }

    /** Sets a state whose enumeration was made from the constants of an enum. */
    @SuppressWarnings("EnumOrdinal") // That is how Enumeration.of numbers them.
    public void set(Enum<?> state) {
        set(state.ordinal());
    }
}
