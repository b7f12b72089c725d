package io.mpit.core;

import io.mpit.job.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicReference;

/** Runs a job whose ranks are threads of this JVM. They talk through real rings and sockets. */
public final class Ranks {
    /** What each rank does between Init and Finalize. */
    public interface Body {
        void run(Communicator world) throws Exception;
    }

    private Ranks() {}

    /** Throws what the first rank to fail threw. That rank is aborted, so that the others do not wait for it. */
    public static void run(int size, Body body) {
        AtomicReference<Throwable> first = new AtomicReference<>();
        List<CompletableFuture<Void>> ranks = new ArrayList<>();
        for (Job job : Job.inMemory("test", size)) {
            ranks.add(inThread(() -> runRank(job, body, first)));
        }
        CompletableFuture.allOf(ranks.toArray(CompletableFuture[]::new)).join();
        if (first.get() instanceof Error error) throw error;
        if (first.get() != null) throw new CompletionException(first.get());
    }

    /** Ends a rank with no Finalize, as a crash would. */
    public static void kill(Communicator world) {
        try {
            world.endpoint().abort(1, "killed by the test");
        } catch (RuntimeException aborted) {
            // A job in memory throws where a process would exit.
        }
    }

    public static CompletableFuture<Void> inThread(Runnable action) {
        return CompletableFuture.runAsync(action, Thread.ofPlatform().daemon()::start);
    }

    private static void runRank(Job job, Body body, AtomicReference<Throwable> first) {
        try (Endpoint endpoint = Endpoint.open(job)) {
            try {
                body.run(endpoint.world());
            } catch (Exception | Error e) {
                first.compareAndSet(null, e);
                kill(endpoint.world());
            }
        }
    }
}
