package io.mpit.analysis.hang;

/**
 * A message, or a receive that asks for one.
 *
 * @param communicator the job-wide id
 * @param peer the other side's world rank, or {@link #ANY}
 * @param tag the tag, or {@link #ANY}
 * @param sinceNanos when it began to wait, on its own rank's clock
 */
public record Envelope(long communicator, int peer, int tag, long bytes, long sinceNanos) {
    /** The wildcard, for a peer or a tag. */
    public static final int ANY = -1;
}
