package io.mpit.spi;

/**
 * A declaration and the place of its values. Each kind of object numbers its words from 0; a slot is such a number.
 *
 * @param <T> what tools are told about it
 */
public class Entry<T> {
    private final T info;
    private final int slot;
    private volatile boolean active = true;

    public Entry(T info, int slot) {
        this.info = info;
        this.slot = slot;
    }

    public final T info() {
        return info;
    }

    public final int slot() {
        return slot;
    }

    public final boolean isActive() {
        return active;
    }

    public final void setActive(boolean active) {
        this.active = active;
        Registry.announce(this);
    }
}
