package io.mpit.analysis.hang;

import java.util.List;

/**
 * One conclusion about a job's waits. Names in the text are as the user gave them, not yet escaped.
 *
 * @param ranks the ranks to look at: for a cycle, in its order
 * @param details the evidence and what to try, a sentence each
 */
public record HangFinding(Kind kind, List<Integer> ranks, String summary, List<String> details) {
    /** What was found. */
    public enum Kind {
        /** Ranks wait for each other, and nothing can wake them. */
        DEADLOCK,
        /** Ranks wait for each other, but a thread that is outside the library may yet release them. */
        CYCLE,
        /** Members of a communicator are in different collectives. */
        COLLECTIVE_MISMATCH,
        /** Members have not called a collective that others wait in. */
        MISSING_FROM_COLLECTIVE,
        /** An awaited rank has died or called {@code Finalize}. */
        ENDED_PEER,
        /** A queued message differs from a blocked receive in one respect. */
        NEAR_MISS,
        /** Ranks are alive but not running. */
        STOPPED,
        /** An awaited rank is busy with something else. */
        BUSY_PEER,
        /** Ranks could not be read. */
        UNSEEN
    }
}
