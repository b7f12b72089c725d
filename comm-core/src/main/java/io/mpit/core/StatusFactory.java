package io.mpit.core;

/** Makes the caller's own kind of status, so that a dialect of MPI on top of the core allocates just that one. */
@FunctionalInterface
public interface StatusFactory<S> {
    S make(int source, int tag, long bytes, boolean cancelled);
}
