package io.mpit.core;

import io.mpit.core.data.Payload;
import io.mpit.core.error.CommException;
import org.jspecify.annotations.Nullable;

/** A receive. Once it is done it can be bound and started again. */
public final class Receive extends Selection {
    final Payload payload = new Payload();

    /** The size of the message, which {@link #bytes} is less than if it did not fit. */
    long total;

    int flags;
    long piggyback;

    /** Names this receive in events. */
    long number;

    /** Its place among the receives that are recorded for replay, or 0. */
    long choice;

    /** Whether a thread is blocked on it, so that progress should stop when it completes. */
    boolean urgent;

    boolean reportDue;

    /** When it was posted if it is {@link #timed}, or else when a sleeper first saw it; 0 before that. */
    long since;

    boolean timed;

    // The matcher's.
    long order;
    int node;

    @Nullable
    Receive nextLoose;

    /** Where the data goes. Bind it, writable, before each start; it is cleared on completion. */
    public Payload payload() {
        return payload;
    }

    /** The number of bytes received. */
    public long receivedBytes() {
        return bytes;
    }

    /** The size of the message, even if it did not fit. */
    public long sentBytes() {
        return total;
    }

    /** Whether the message came from {@link Channel#startFailureNotice}. */
    public boolean isFailureNotice() {
        return failure == null && (flags & Wire.FAILURE_NOTICE) != 0;
    }

    /** Stores the part of a run of the message that fits. */
    void store(long position, long fromAddress, long length) {
        long fits = Math.min(length, bytes - position);
        if (fits <= 0) return;
        try {
            payload.unpack(position, fromAddress, fits);
        } catch (CommException freedInFlight) {
            failure = freedInFlight;
        }
    }

    @Override
    boolean isUnmatched() {
        return node != KeyedQueues.NONE;
    }

    @Override
    void report() {
        if (!reportDue) return;
        reportDue = false;
        channel().programMeters().receiveCompleted(this);
    }

    @Override
    void describe(WaitRecord.Rows rows) {
        rows.add(cause(), channel(), peerRank, tag, payload.bytes());
    }
}
