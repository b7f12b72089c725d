package io.mpit.core;

/** The call that a thread is in, as tools see it. A non-blocking collective has the name of the blocking one. */
public enum Operation {
    NONE,
    INIT,
    FINALIZE,
    SEND,
    RECV,
    SENDRECV,
    ISEND,
    IRECV,
    PROBE,
    IPROBE,
    START,
    CANCEL,
    WAIT,
    WAIT_ALL,
    WAIT_ANY,
    WAIT_SOME,
    TEST,
    TEST_ALL,
    TEST_ANY,
    TEST_SOME,
    BUFFER_DETACH,
    BARRIER,
    BCAST,
    GATHER,
    SCATTER,
    ALLGATHER,
    ALLTOALL,
    REDUCE,
    ALLREDUCE,
    REDUCE_SCATTER,
    SCAN,
    EXSCAN,
    NEIGHBOR_ALLGATHER,
    NEIGHBOR_ALLTOALL,
    COMM_CREATE;

    @SuppressWarnings("EnumOrdinal") // That is how Enumeration.of numbers the items that tools read.
    int code() {
        return ordinal();
    }
}
