package io.mpit.sampler.trace;

import io.mpit.sampler.Threads;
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
        return Threads.withId(id).map(Thread::getName).orElse("thread " + id);
    }
}
