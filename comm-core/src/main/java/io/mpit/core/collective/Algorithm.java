package io.mpit.core.collective;

/** The patterns of messages that collectives are made of. {@link Family} says which of them each collective has. */
enum Algorithm {
    /** As a setting: choose by the number of ranks and bytes. */
    AUTO,
    /** The root talks to each rank in turn; in a scan, each rank passes to the next. */
    LINEAR,
    /** Every rank talks to every other at once. */
    DIRECT,
    BINOMIAL,
    DISSEMINATION,
    RECURSIVE_DOUBLING,
    RECURSIVE_HALVING,
    REDUCE_SCATTER,
    SCATTER_ALLGATHER,
    BRUCK,
    RING,
    PAIRWISE
}
