package io.mpit.core;

/**
 * What a receive or a probe found.
 *
 * @param source the sender's rank in the communicator
 */
public record Status(int source, int tag, long bytes, boolean cancelled) {
    public static final StatusFactory<Status> FACTORY = Status::new;
}
