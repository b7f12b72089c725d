package io.mpit.analysis.hang;

/**
 * One thing that a rank waits for.
 *
 * @param operation the call that waits, or for a step of a collective, that collective
 * @param instance which of the communicator's collectives this is a step of, counted from 1; else 0
 */
public record Wait(String operation, Cause cause, Envelope envelope, long instance) {
    /** What must happen for the wait to end. */
    public enum Cause {
        /** The peer must send. */
        MESSAGE,
        /** The peer must receive. */
        RECEIVER,
        /** The peer must drain a full link. */
        SPACE,
        /** The peer must do its part of a collective. */
        COLLECTIVE
    }

    int peer() {
        return envelope.peer();
    }

    Collective collective() {
        return new Collective(envelope.communicator(), instance);
    }

    /** One collective call, the same on every member. */
    record Collective(long communicator, long instance) {}
}
