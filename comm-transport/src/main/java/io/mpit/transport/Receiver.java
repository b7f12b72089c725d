package io.mpit.transport;

/** Hears what arrives. A transport calls it only from the methods that make progress, never from a send. */
public interface Receiver {
    /**
     * Takes the next frame of a link. Its bytes lie at {@code address} in {@link RawMemory} until this returns.
     *
     * @return false to end this round of progress early, because the caller has what it was waiting for
     */
    boolean onFrame(Link link, long address, int bytes);

    /** A peer that this side had not asked for has connected. It comes before that peer's first frame. */
    default void onConnected(Link link) {}

    /** The peer has gone, and every frame that reached this side has been delivered. */
    default void onClosed(Link link, String cause) {}
}
