package io.mpit.analysis.trace;

import org.jspecify.annotations.Nullable;

/** One call of the library, and the latest thing of another rank that it needed. */
final class Call {
    final int rank;
    final long enteredNanos;
    final String operation;
    final String region;

    String site = "";
    int nestedCalls;
    boolean left;

    /** The wait up to here has been counted. */
    long countedUntilNanos;

    @Nullable
    Cause cause;

    WaitState.Kind kind = WaitState.Kind.LATE_SENDER;

    /** When the oldest message was sent that the rank had not received while this call waited for a later one. */
    long passedOverNanos = Long.MAX_VALUE;

    /** The peer whose full ring or link the call last waited for, and until when. */
    int fullPeer = -1;

    long fullUntilNanos;

    long waitBeganNanos;

    /** The last wait for a message during which its sender came back into the library. */
    @Nullable
    Stall stall;

    /** The call was idle from one time, and the sender's call began at a later one. */
    record Stall(int sender, long sinceNanos, long untilNanos) {}

    /** Something that a rank did at a time, and the chain of work that led to it. */
    record Cause(int rank, long nanos, PathStep path) {}

    Call(TraceThread thread, long enteredNanos, String operation) {
        this.rank = thread.rank();
        this.enteredNanos = enteredNanos;
        this.countedUntilNanos = enteredNanos;
        this.operation = operation;
        this.region = thread.region();
    }

    /** Returns whether this is now the latest thing that the call needed, and so what it waited for. */
    boolean needed(WaitState.Kind neededKind, Cause candidate) {
        if (candidate.nanos <= (cause == null ? enteredNanos : cause.nanos)) return false;
        cause = candidate;
        kind = neededKind;
        passedOverNanos = Long.MAX_VALUE;
        return true;
    }
}
