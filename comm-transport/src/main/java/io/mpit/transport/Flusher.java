package io.mpit.transport;

import io.mpit.provider.WriterLock;
import java.util.concurrent.locks.LockSupport;

/**
 * The thread that sends what an owner has left unsent while it computes. Waking it costs a system call, so after a
 * burst it keeps ticking for a while; then it sleeps until the next.
 */
final class Flusher {
    private static final long TICK_NANOS_WITHOUT_COALESCING = 1_000_000;
    private static final int QUIET_TICKS = 32;

    /** How often it tries sockets that have long been full. */
    private static final long STALLED_NANOS = 20_000_000;

    private final TcpCarrier carrier;
    private final WriterLock lock;
    private final long tickNanos;
    private final Thread thread;
    private volatile boolean resting = true;
    private volatile boolean called;
    private volatile boolean closed;

    Flusher(TcpCarrier carrier, WriterLock lock) {
        this.carrier = carrier;
        this.lock = lock;
        long coalescing = carrier.options().coalescingNanos();
        tickNanos = coalescing > 0 ? coalescing : TICK_NANOS_WITHOUT_COALESCING;
        thread = Thread.ofPlatform().daemon().name("mpit-tcp-flusher").unstarted(this::run);
    }

    void start() {
        thread.start();
    }

    /** There is something new to send. Any thread may call it. */
    void call() {
        if (called) return;
        called = true;
        if (resting) LockSupport.unpark(thread);
    }

    /** Does not wait for the thread, which may be waiting for the caller's lock. */
    void close() {
        closed = true;
        LockSupport.unpark(thread);
    }

    private void run() {
        while (!closed) {
            // A program that interrupts all threads would otherwise end every pause at once.
            var _ = Thread.interrupted();
            resting = true;
            if (!called) rest();
            resting = false;
            for (int quiet = called ? 0 : QUIET_TICKS - 1; quiet < QUIET_TICKS && !closed; quiet++) {
                LockSupport.parkNanos(this, tickNanos);
                var _ = Thread.interrupted();
                boolean busy = called;
                called = false;
                if ((!closed && carrier.hasUnsent() && flush()) || busy) quiet = 0;
            }
        }
    }

    private void rest() {
        if (carrier.hasUnsent()) LockSupport.parkNanos(this, STALLED_NANOS);
        else LockSupport.park(this);
    }

    private boolean flush() {
        lock.lock();
        try {
            return !closed && carrier.flushLeftovers();
        } finally {
            lock.unlock();
        }
    }
}
