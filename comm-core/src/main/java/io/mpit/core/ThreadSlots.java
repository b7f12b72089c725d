package io.mpit.core;

import io.mpit.provider.WordArray;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The process's table of state words, in which tools see its threads. */
final class ThreadSlots {
    static final int NONE = -1;
    static final WordArray STATES = CoreVariables.STATE_WORDS.ofProcess();

    private static final WordArray JAVA_IDS = CoreVariables.THREAD_JAVA_IDS.ofProcess();
    private static final WordArray OS_IDS = CoreVariables.THREAD_OS_IDS.ofProcess();
    private static final @Nullable Thread[] OWNERS = new Thread[CoreVariables.THREAD_SLOTS];

    private ThreadSlots() {}

    /** A slot for the current thread, or {@link #NONE} if all are taken. That of a thread which has ended is free. */
    static synchronized int take() {
        Thread thread = Thread.currentThread();
        int free = NONE;
        for (int slot = OWNERS.length - 1; slot >= 0; slot--) {
            Thread owner = OWNERS[slot];
            if (thread.equals(owner)) return slot;
            if (owner == null || !owner.isAlive()) free = slot;
        }
        if (free != NONE) {
            OWNERS[free] = thread;
            OS_IDS.set(free, thread.isVirtual() ? 0 : osThreadId());
            JAVA_IDS.set(free, thread.threadId());
        }
        return free;
    }

    static synchronized void give(int slot) {
        OWNERS[slot] = null;
        STATES.set(slot, 0);
        JAVA_IDS.set(slot, 0);
    }

    private static long osThreadId() {
        try {
            Path task = Files.readSymbolicLink(Path.of("/proc/thread-self"));
            return Long.parseLong(task.getFileName().toString());
        } catch (IOException notLinux) {
            return 0;
        }
    }
}
