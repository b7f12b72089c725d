package io.mpit.core.collective;

import java.util.List;

/** The collectives that share algorithms and variables: each with its non-blocking, v and w forms. */
enum Family {
    BARRIER("barrier", Algorithm.DIRECT, Algorithm.DISSEMINATION),
    BCAST("bcast", Algorithm.LINEAR, Algorithm.BINOMIAL, Algorithm.SCATTER_ALLGATHER),
    GATHER("gather", Algorithm.LINEAR, Algorithm.BINOMIAL),
    SCATTER("scatter", Algorithm.LINEAR, Algorithm.BINOMIAL),
    ALLGATHER("allgather", Algorithm.DIRECT, Algorithm.BRUCK, Algorithm.RING),
    ALLTOALL("alltoall", Algorithm.DIRECT, Algorithm.BRUCK, Algorithm.PAIRWISE),
    REDUCE("reduce", Algorithm.LINEAR, Algorithm.BINOMIAL, Algorithm.REDUCE_SCATTER),
    ALLREDUCE(
            "allreduce",
            Algorithm.DIRECT,
            Algorithm.RECURSIVE_DOUBLING,
            Algorithm.REDUCE_SCATTER,
            Algorithm.RECURSIVE_HALVING),
    REDUCE_SCATTER("reduce_scatter", Algorithm.DIRECT, Algorithm.BINOMIAL),
    SCAN("scan", Algorithm.LINEAR, Algorithm.RECURSIVE_DOUBLING),
    NEIGHBOR("neighbor", Algorithm.DIRECT);

    static final List<Family> ALL = List.of(values());

    /** As it stands in the names of variables. */
    final String label;

    @SuppressWarnings("ImmutableEnumChecker") // List.of makes it.
    final List<Algorithm> algorithms;

    Family(String label, Algorithm... algorithms) {
        this.label = label;
        this.algorithms = List.of(algorithms);
    }

    boolean isRooted() {
        return this == BCAST || this == GATHER || this == SCATTER || this == REDUCE;
    }

    boolean hasChoice() {
        return algorithms.size() > 1;
    }

    @SuppressWarnings("EnumOrdinal") // Tables by family are read in every call.
    int index() {
        return ordinal();
    }
}
