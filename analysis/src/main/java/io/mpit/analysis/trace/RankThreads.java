package io.mpit.analysis.trace;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** Follows the threads of one rank, and keeps their scopes well nested across pauses and lost events. */
final class RankThreads {
    /** A program may run each task on a new virtual thread, and no viewer wants a row for each. */
    private static final int THREADS_BEFORE_REUSE = 256;

    /** Bounds the cost of regions that a program never closes. */
    private static final int MAX_DEPTH = 256;

    private final int rank;

    /** The least recently active comes first. */
    private final SequencedMap<Long, TraceThread> threads = new LinkedHashMap<>(16, 0.75f, true);

    private @Nullable TraceThread current;
    private long currentId;
    private long latestNanos;
    private long recordingSince;
    private boolean recording;

    RankThreads(int rank) {
        this.rank = rank;
    }

    /** Returns a thread, with its clock moved on to an event. */
    TraceThread at(long id, String name, long nanos) {
        TraceThread thread = current;
        if (thread == null || id != currentId) {
            thread = threads.get(id);
            if (thread == null) {
                thread = idleOrNew(name);
                threads.put(id, thread);
            }
            current = thread;
            currentId = id;
        }
        thread.latestNanos = Math.max(thread.latestNanos, Math.max(nanos, recordingSince));
        latestNanos = Math.max(latestNanos, thread.latestNanos);
        return thread;
    }

    private TraceThread idleOrNew(String name) {
        if (threads.size() >= THREADS_BEFORE_REUSE) {
            Map.Entry<Long, TraceThread> oldest = threads.pollFirstEntry();
            if (oldest.getValue().scopes.isEmpty()) return oldest.getValue();
            threads.putLast(oldest.getKey(), oldest.getValue());
        }
        return new TraceThread(rank, threads.size(), name);
    }

    void enter(TraceListener listener, TraceThread thread, Scope scope) {
        if (thread.scopes.size() == MAX_DEPTH) return;
        thread.scopes.add(scope);
        if (recording) listener.entered(thread, thread.latestNanos, scope);
    }

    /** Leaves the innermost scope of a kind and name (null for any), and all inside it. It may not be open. */
    void leave(TraceListener listener, TraceThread thread, Scope.Kind kind, @Nullable String name) {
        List<Scope> scopes = thread.scopes;
        for (int depth = scopes.size() - 1; depth >= 0; depth--) {
            Scope scope = scopes.get(depth);
            if (scope.kind() == kind && (name == null || name.equals(scope.name()))) {
                unwind(listener, thread, depth);
                return;
            }
        }
    }

    private void unwind(TraceListener listener, TraceThread thread, int depth) {
        while (thread.scopes.size() > depth) {
            Scope scope = thread.scopes.removeLast();
            if (recording) listener.left(thread, thread.latestNanos, scope);
        }
    }

    /** Leaves each open call at its thread's last event, since the event that ends it may be lost. */
    void abandonCalls(TraceListener listener) {
        for (TraceThread thread : threads.values()) {
            unwind(listener, thread, regionsAtBottom(thread));
        }
    }

    private static int regionsAtBottom(TraceThread thread) {
        int depth = 0;
        while (depth < thread.scopes.size() && thread.scopes.get(depth).kind() == Scope.Kind.REGION) depth++;
        return depth;
    }

    /** Leaves every scope, and remembers the regions for {@link #resume}. */
    void pause(TraceListener listener, long nanos) {
        if (!recording) return;
        latestNanos = Math.max(latestNanos, nanos);
        for (TraceThread thread : threads.values()) {
            List<Scope> regions = List.copyOf(thread.scopes.subList(0, regionsAtBottom(thread)));
            thread.latestNanos = latestNanos;
            unwind(listener, thread, 0);
            thread.scopes.addAll(regions);
        }
        recording = false;
        listener.recordingEnded(rank, latestNanos);
    }

    void resume(TraceListener listener, long nanos) {
        if (recording) return;
        recording = true;
        latestNanos = Math.max(latestNanos, nanos);
        recordingSince = latestNanos;
        listener.recordingBegan(rank, latestNanos);
        for (TraceThread thread : threads.values()) {
            List<Scope> regions = List.copyOf(thread.scopes);
            thread.scopes.clear();
            thread.latestNanos = latestNanos;
            regions.forEach(region -> enter(listener, thread, region));
        }
    }

    boolean isRecording() {
        return recording;
    }

    long latestNanos() {
        return latestNanos;
    }
}
