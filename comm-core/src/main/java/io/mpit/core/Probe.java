package io.mpit.core;

import org.jspecify.annotations.Nullable;

/** Looks for a message without receiving it. */
final class Probe extends Selection {
    /** Whether to take the message out of matching, for a {@link Message}. */
    boolean claims;

    @Nullable
    Envelope claimed;

    @Override
    boolean isUnmatched() {
        return !isDone();
    }

    @Override
    void describe(WaitRecord.Rows rows) {
        rows.add(cause(), channel(), peerRank, tag, 0);
    }
}
