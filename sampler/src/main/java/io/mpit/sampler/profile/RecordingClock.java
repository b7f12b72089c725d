package io.mpit.sampler.profile;

/** Nanoseconds of recording: it stands still in a pause. Any thread may read it; one at a time may switch it. */
final class RecordingClock {
    /** While it stands, the time itself. While it runs, the complement of its origin, which is negative. */
    private volatile long state;

    private final long zero = System.nanoTime();

    long now() {
        long read = state;
        return read >= 0 ? read : System.nanoTime() - zero - ~read;
    }

    boolean isRunning() {
        return state < 0;
    }

    void run() {
        if (!isRunning()) state = ~(System.nanoTime() - zero - state);
    }

    void stand() {
        state = now();
    }
}
