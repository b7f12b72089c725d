package io.mpit.core;

import io.mpit.core.error.CommException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * An operation that has been started. {@link Completions} waits for it or tests it. One that is dropped unfinished still
 * finishes, and keeps its memory alive until then.
 */
public abstract sealed class Request permits Send, Selection, Task {
    private static final VarHandle PENDING;

    static {
        try {
            PENDING = MethodHandles.lookup().findVarHandle(Request.class, "pending", boolean.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    @SuppressWarnings("UnusedVariable") // Read through PENDING.
    private boolean pending;

    @Nullable
    CommException failure;

    boolean cancelled;

    /** The call that sleeps for this request, and must be woken. */
    @Nullable
    Call sleeper;

    Request() {}

    /** Looks, without making progress. Once it is true, the outcome and the received data are visible. */
    public final boolean isDone() {
        return !(boolean) PENDING.getAcquire(this);
    }

    /** Why the finished request failed, or null. */
    public final @Nullable CommException failure() {
        return failure;
    }

    /** Throws the failure, if any, with the stack of the caller. */
    public final void requireSuccess() {
        CommException cause = failure;
        if (cause != null) throw cause.raisedHere();
    }

    /** The status of the finished request. Only a receive's has a source, a tag and a size. */
    public <S> S status(StatusFactory<S> factory) {
        return factory.make(Communicator.ANY_SOURCE, Communicator.ANY_TAG, 0, cancelled);
    }

    final void begin() {
        if (failure != null) failure = null;
        cancelled = false;
        pending = true;
    }

    final void markDone() {
        PENDING.setRelease(this, false);
    }

    /** Tells tools that the program has learnt of the completion. Runs outside the lock, on the program's thread. */
    void report() {}

    /** What a thread that waits for this is waiting for. It may be read without the lock. */
    abstract ThreadState cause();

    /** The world rank that it waits for, or {@link Communicator#ANY_SOURCE}. It may be read without the lock. */
    abstract int peerRank();

    /** Adds the rows that explain this wait. Runs under the lock. */
    abstract void describe(WaitRecord.Rows rows);
}
