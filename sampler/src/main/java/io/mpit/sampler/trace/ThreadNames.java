package io.mpit.sampler.trace;

import java.util.HashMap;
import java.util.Map;

/** The names behind the thread ids in events. A virtual thread, or one that has ended, is named by its id. */
final class ThreadNames {
    private static final int CACHE_LIMIT = 4096;

    private final Map<Long, String> names = new HashMap<>();

    String of(long id) {
        if (names.size() > CACHE_LIMIT) names.clear();
        return names.computeIfAbsent(id, ThreadNames::lookUp);
    }

    private static String lookUp(long id) {
        // Thread.getAllStackTraces would stop every thread at a safepoint.
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) root = root.getParent();
        Thread[] threads = new Thread[2 * root.activeCount()];
        int count = root.enumerate(threads);
        for (int i = 0; i < count; i++) {
            if (threads[i].threadId() == id) return threads[i].getName();
        }
        return "thread " + id;
    }
}
