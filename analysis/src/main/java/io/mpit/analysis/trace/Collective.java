package io.mpit.analysis.trace;

/**
 * One rank's part in a collective operation.
 *
 * @param root negative where the operation has none
 */
public record Collective(Id id, String operation, int root, long bytes) {
    /** What all members know the operation by. */
    public record Id(long communicator, long instance) {}
}
