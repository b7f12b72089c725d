package io.mpit.core;

import io.mpit.provider.WriterLock;
import java.lang.foreign.Arena;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * The one lock of an endpoint. It is not reentrant. It only ever covers a bounded step, so contenders spin and yield,
 * and the holder has nobody to wake.
 *
 * <p>An atomic instruction waits until the previous message has left for the other core. So while the thread that made
 * the lock is its only user, the lock is <em>biased</em>, and that thread takes it with a plain store. Any other thread
 * first ends the bias, which takes some microseconds. A long run of the first thread's own uses restores it.
 */
@SuppressWarnings("ThreadPriorityCheck") // Yielding is a courtesy here, and nothing relies on it.
final class EndpointLock implements WriterLock {
    private static final VarHandle HELD;
    private static final VarHandle FAVOURITE_INSIDE;
    private static final int SPINS_PER_YIELD = 64;

    static {
        try {
            HELD = MethodHandles.lookup().findVarHandle(EndpointLock.class, "held", int.class);
            FAVOURITE_INSIDE = MethodHandles.lookup().findVarHandle(EndpointLock.class, "favouriteInside", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    private final Thread favourite = Thread.currentThread();
    private final int usesBeforeBias;

    private volatile int held;
    private volatile boolean biased;

    @SuppressWarnings("UnusedVariable") // Used through FAVOURITE_INSIDE.
    private int favouriteInside;

    // Guarded by the lock.
    private boolean takenAtomically;
    private int usesAlone;

    EndpointLock(int usesBeforeBias) {
        this.usesBeforeBias = usesBeforeBias;
    }

    @Override
    public void lock() {
        if (Thread.currentThread() == favourite) {
            // The hardware may let this store pass the load; endBias supplies the fence.
            FAVOURITE_INSIDE.setOpaque(this, 1);
            if (biased) return;
            FAVOURITE_INSIDE.setRelease(this, 0);
        }
        lockAtomically();
    }

    @Override
    public void unlock() {
        if (takenAtomically) {
            takenAtomically = false;
            HELD.setRelease(this, 0);
        } else {
            FAVOURITE_INSIDE.setRelease(this, 0);
        }
    }

    private void lockAtomically() {
        for (int spins = 1; held != 0 || !HELD.compareAndSet(this, 0, 1); spins++) pause(spins);
        if (Thread.currentThread() != favourite) {
            if (biased) endBias();
            usesAlone = 0;
        } else if (++usesAlone >= usesBeforeBias) {
            biased = true;
        }
        takenAtomically = true;
    }

    private void endBias() {
        // To close a shared arena the JVM takes every thread through a handshake, which fences it. After that the
        // favourite either is seen to be inside, or will see that the bias has ended.
        try (Arena _ = Arena.ofShared()) {
            biased = false;
        }
        for (int spins = 1; (int) FAVOURITE_INSIDE.getAcquire(this) != 0; spins++) pause(spins);
    }

    private static void pause(int spins) {
        if (spins % SPINS_PER_YIELD == 0) Thread.yield();
        else Thread.onSpinWait();
    }
}
