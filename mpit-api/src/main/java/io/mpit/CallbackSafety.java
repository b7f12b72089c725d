package io.mpit;

/**
 * What a callback can cope with, in ascending order. Events of this process arrive on the threads that raise them and
 * require {@link #THREAD_SAFE}; those of another process arrive on one thread and require {@link #NONE}.
 */
public enum CallbackSafety {
    NONE,
    MPI_RESTRICTED,
    THREAD_SAFE,
    ASYNC_SIGNAL_SAFE
}
