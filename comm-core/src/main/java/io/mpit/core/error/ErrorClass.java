package io.mpit.core.error;

/** The MPI standard's error classes that the core can raise. Each is named as in C, without {@code MPI_ERR_}. */
public enum ErrorClass {
    BUFFER,
    COUNT,
    TYPE,
    TAG,
    COMM,
    RANK,
    REQUEST,
    ROOT,
    GROUP,
    OP,
    TOPOLOGY,
    DIMS,
    ARG,
    TRUNCATE,
    OTHER,
    INFO_VALUE,
    NO_MEM,
    PROC_ABORTED
}
