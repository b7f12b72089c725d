package io.mpit.core;

import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import io.mpit.job.Job;
import java.io.IOException;
import java.nio.file.Path;

/**
 * The outcomes that timing decides: what each wildcard receive, probe, test and cancel found. This class lets them be;
 * its subclasses record them, or repeat those of a record.
 */
sealed class Choices permits ChoiceRecorder, ChoiceReplayer {
    /** The outcome of a probe that found no message. */
    static final long NOTHING = -1;

    private static final int SEQUENCE_BITS = 39;

    /** What a record is of. The order is part of the log's format. */
    enum Kind {
        WILDCARD("a receive from any source"),
        PROBE("a probe"),
        TEST("a test"),
        TEST_ALL("a test of all requests"),
        ANY("a wait or test for any request"),
        SOME("a wait or test for some requests"),
        CANCEL("a cancel"),
        FINALIZE("Finalize"),
        /** What a wildcard receive got. It is logged when that happens, out of the order of the calls. */
        MATCH("a match"),
        SECOND_THREAD("a second thread");

        final String description;

        Kind(String description) {
            this.description = description;
        }
    }

    private final boolean active;
    private final boolean replaying;

    Choices(boolean active, boolean replaying) {
        this.active = active;
        this.replaying = replaying;
    }

    static Choices open(Job job) throws IOException {
        String replayed = CoreSettings.REPLAY_DIR.get();
        if (!replayed.isEmpty()) return ChoiceReplayer.open(Path.of(replayed), job);
        String recorded = CoreSettings.RECORD_DIR.get();
        return recorded.isEmpty() ? new Choices(false, false) : ChoiceRecorder.open(Path.of(recorded), job);
    }

    /** A message's source and sequence number, as one outcome. */
    static long outcomeOf(Selection found) {
        return (long) found.source << SEQUENCE_BITS | (found.sequence & ((1L << SEQUENCE_BITS) - 1));
    }

    static int sourceOf(long outcome) {
        return (int) (outcome >>> SEQUENCE_BITS);
    }

    final boolean isActive() {
        return active;
    }

    final boolean isReplaying() {
        return replaying;
    }

    /**
     * The outcome that the call is to have: the one that it found, or in a replay the one recorded.
     *
     * @param argument something of the call that a faithful replay repeats
     */
    long choose(Kind kind, long argument, long found) {
        return found;
    }

    /** A receive from any source is about to be posted on a communicator of this many senders. */
    void posting(Receive receive, int senders) {}

    /** A receive whose {@link Receive#choice} is set has matched. This runs under the lock. */
    void matched(Receive receive) {}

    void noteCall(Operation operation) {}

    void flush() {}

    /** The program has called Finalize. */
    void finish() {}

    final void requireSame(long recorded, Selection found) {
        if (outcomeOf(found) != recorded) throw departure("rank " + found.source + " sent other messages than it did");
    }

    /** The error for a program that no longer does what it did in the record. */
    CommException departure(String how) {
        return new CommException(ErrorClass.REQUEST, how);
    }
}
