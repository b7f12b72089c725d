package io.mpit.core;

/**
 * Flow control with one peer, in bytes of the receiver's memory. Each side counts in running totals, so a report that
 * is late or skipped does no harm.
 */
final class Credits {
    /** The heap that a waiting message takes, beside its data. */
    private static final int ENVELOPE_BYTES = 192;

    private long spent;
    private long allowed;
    private long released;
    private long promised;
    private long reviewAfter;

    Credits(long share) {
        allowed = share;
        promised = share;
    }

    /** Pays for pushing this many bytes of a message unasked, if the peer has room for them. */
    boolean spend(int bytes) {
        long total = spent + cost(bytes);
        if (total > allowed) return false;
        spent = total;
        return true;
    }

    void allow(long total) {
        allowed = total;
    }

    /** The peer's pushed bytes no longer take memory here. Returns whether it is time to try a {@link #promise}. */
    boolean release(int bytes) {
        released += cost(bytes);
        return released > reviewAfter;
    }

    /** Returns whether the peer should be told what is now {@link #promised}: a quarter of its share is worth a frame. */
    boolean promise(long share) {
        boolean due = released + share - promised > share >> 2;
        if (due) promised = released + share;
        reviewAfter = promised - share + (share >> 2);
        return due;
    }

    long promised() {
        return promised;
    }

    private static long cost(int bytes) {
        return ENVELOPE_BYTES + (long) BlockPool.blockSize(bytes);
    }
}
