package io.mpit.sampler;

import java.util.Optional;

/** Finds this process's platform threads. {@code Thread.getAllStackTraces} would stop them all at a safepoint. */
public final class Threads {
    private Threads() {}

    /** Empty for a virtual thread, or one that has ended. */
    public static Optional<Thread> withId(long id) {
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) root = root.getParent();
        Thread[] threads = new Thread[2 * root.activeCount()];
        for (int i = root.enumerate(threads) - 1; i >= 0; i--) {
            if (threads[i].threadId() == id) return Optional.of(threads[i]);
        }
        return Optional.empty();
    }
}
