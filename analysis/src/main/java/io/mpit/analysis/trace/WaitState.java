package io.mpit.analysis.trace;

import java.util.Locale;

/**
 * The time that one rank lost to another in one way, over the whole trace.
 *
 * @param causeRank the rank that was late
 * @param count how many calls waited
 * @param rootCauseRank the rank that was busy for most of that time. It is not {@code causeRank} when that one was
 *     late only because it was waiting too.
 * @param operation the call that lost most of the time
 * @param site the program's line that made that call, as in a stack trace; "" if each call took under a millisecond
 * @param region the innermost region around that call, or ""
 */
public record WaitState(
        Kind kind,
        int rank,
        int causeRank,
        long nanos,
        long count,
        long longestNanos,
        int rootCauseRank,
        String operation,
        String site,
        String region) {

    /** Why a call had to wait. */
    public enum Kind {
        /** A receive or probe began before its message was sent. */
        LATE_SENDER,
        /** A send could not finish until its receiver called the library. */
        LATE_RECEIVER,
        /** A rank entered a collective before the last one did. */
        WAIT_AT_COLLECTIVE,
        /**
         * The part of {@link #LATE_SENDER} during which an earlier message lay unreceived. It is counted there too, so
         * leave it out of sums.
         */
        WRONG_ORDER;

        /** Returns the name in reports, such as {@code late_sender}. */
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
