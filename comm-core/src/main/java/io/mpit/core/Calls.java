package io.mpit.core;

import org.jspecify.annotations.Nullable;

/** Finds each thread's {@link Call}. It needs no lock. */
final class Calls {
    private final Engine engine;

    @SuppressWarnings("ThreadLocalUsage") // A thread has a call for each endpoint.
    private final ThreadLocal<@Nullable Call> byThread = new ThreadLocal<>();

    /** Most programs have one thread, which this spares the look-up. */
    private final Call first;

    private volatile boolean oneThread = true;
    volatile boolean threadsDeclared;

    Calls(Engine engine) {
        this.engine = engine;
        first = newCall();
    }

    Call enter(Operation operation, long communicator) {
        Call call = first.thread == Thread.currentThread() ? first : other();
        return call.enter(operation, communicator);
    }

    /** Waits for the library's own traffic. The thread's state shows it, but no event or wait time does. */
    void awaitUnseen(Operation operation, Request request) {
        Call call = (first.thread == Thread.currentThread() ? first : other()).enterUnseen(operation);
        try {
            call.await(request);
        } finally {
            call.leaveUnseen();
        }
    }

    /** Whether a thread besides the one that made the endpoint has called, or the program has said that one may. */
    boolean mayHaveOtherThreads() {
        return !oneThread || threadsDeclared;
    }

    private Call other() {
        Call call = byThread.get();
        if (call == null) {
            oneThread = false;
            call = newCall();
            byThread.set(call);
        }
        return call;
    }

    /** There may be any number of virtual threads, so one only borrows a slot for a long wait. */
    private Call newCall() {
        Thread thread = Thread.currentThread();
        return new Call(engine, thread, thread.isVirtual() ? ThreadSlots.NONE : ThreadSlots.take(), null);
    }
}
