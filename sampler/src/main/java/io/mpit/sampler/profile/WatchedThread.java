package io.mpit.sampler.profile;

import org.jspecify.annotations.Nullable;

/** What the sampler remembers of one thread between samples. */
final class WatchedThread {
    static final int NO_SLOT = -1;

    final String name;

    /** Null for a thread of another process, whose stack is out of reach. */
    final @Nullable Thread thread;

    int slot = NO_SLOT;

    /** Where the last sample fell. */
    Samples.@Nullable Place place;

    private long osId;
    private @Nullable CoreTime lastCoreTime;
    private long busyNanos;
    private long runningNanos;
    private long queuedNanos;

    WatchedThread(String name, @Nullable Thread thread) {
        this.name = name;
        this.thread = thread;
    }

    boolean needsOsId() {
        return osId == 0 && thread != null && !thread.isVirtual();
    }

    void setOsId(long id) {
        osId = id;
        readCoreTime(false);
    }

    void addBusy(long nanos) {
        busyNanos += nanos;
    }

    /** Reads the scheduler's counts. What they gained since the last reading counts only if {@code recording}. */
    void readCoreTime(boolean recording) {
        CoreTime now = osId == 0 ? null : CoreTime.of(osId);
        if (recording && now != null && lastCoreTime != null) {
            runningNanos += now.runningNanos() - lastCoreTime.runningNanos();
            queuedNanos += now.queuedNanos() - lastCoreTime.queuedNanos();
        }
        lastCoreTime = now;
    }

    /**
     * Returns the time for which it had work and no core. A thread also queues while it waits, and is also off its core
     * while it sleeps or reads a file, so this takes the smaller of the two measures.
     */
    long starvedNanos() {
        return Math.max(0, Math.min(queuedNanos, busyNanos - runningNanos));
    }
}
