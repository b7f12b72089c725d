package io.mpit.transport;

/** Hears what arrives. A transport calls it only from the methods that make progress, never from a send. */
public interface Receiver {
    /** What {@link #placeFor} returns to have the frame delivered whole, by {@link #onFrame}. */
    long NO_PLACE = 0;

    /**
     * Takes the next frame of a link. Its bytes lie at {@code address} in {@link RawMemory} until this returns.
     *
     * @return false to end this round of progress early, because the caller has what it was waiting for
     */
    boolean onFrame(Link link, long address, int bytes);

    /**
     * May name the address for the body of the link's next frame, a long one of which only the {@linkplain
     * Link#HEAD_BYTES head} is here yet. That saves a copy. The memory must last until {@link #onPlaced}, or until the
     * link is closed.
     */
    default long placeFor(Link link, long head, int frameBytes) {
        return NO_PLACE;
    }

    /** Takes the place of {@link #onFrame} for a frame whose body now lies where {@link #placeFor} said. */
    default boolean onPlaced(Link link, long head, int frameBytes) {
        return true;
    }

    /** A peer that this side had not asked for has connected. It comes before that peer's first frame. */
    default void onConnected(Link link) {}

    /** The peer has gone, and every frame that reached this side has been delivered. */
    default void onClosed(Link link, String cause) {}
}
