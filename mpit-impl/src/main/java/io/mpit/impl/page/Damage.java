package io.mpit.impl.page;

/** Bytes that break the format. In a live page it may only mean that the writer moved them, so readers check first. */
public final class Damage extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Damage(String what) {
        super(what, null, false, false);
    }
}
