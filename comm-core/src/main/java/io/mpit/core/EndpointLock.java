package io.mpit.core;

import io.mpit.provider.WriterLock;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * The one lock of an endpoint: an atomic instruction to take, a plain store to release. It is not reentrant. It only
 * ever covers a bounded step, so contenders spin and yield, and the holder has nobody to wake.
 */
@SuppressWarnings("ThreadPriorityCheck") // Yielding is a courtesy here, and nothing relies on it.
final class EndpointLock implements WriterLock {
    private static final VarHandle HELD;
    private static final int SPINS_PER_YIELD = 64;

    static {
        try {
            HELD = MethodHandles.lookup().findVarHandle(EndpointLock.class, "held", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    private volatile int held;

    @Override
    public void lock() {
        if (!HELD.compareAndSet(this, 0, 1)) contend();
    }

    @Override
    public void unlock() {
        HELD.setRelease(this, 0);
    }

    private void contend() {
        for (int spins = 1; held != 0 || !HELD.compareAndSet(this, 0, 1); spins++) {
            if (spins % SPINS_PER_YIELD == 0) Thread.yield();
            else Thread.onSpinWait();
        }
    }
}
