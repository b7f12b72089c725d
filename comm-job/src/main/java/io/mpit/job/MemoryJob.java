package io.mpit.job;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A rank of a job that lives in one JVM. */
class MemoryJob extends AbstractJob {
    private final Shared shared;
    private final AtomicBoolean ended = new AtomicBoolean();

    MemoryJob(String name, String id, int rank, Shared shared) {
        super(new Placement(name, id, rank, shared.size, rank, shared.size));
        this.shared = shared;
    }

    static List<Job> create(String name, String id, int size) {
        if (size < 1) throw new IllegalArgumentException("a job needs at least one rank, not " + size);
        Shared shared = new Shared(size);
        List<Job> ranks = new ArrayList<>(size);
        for (int rank = 0; rank < size; rank++) ranks.add(new MemoryJob(name, id, rank, shared));
        return List.copyOf(ranks);
    }

    @Override
    void store(String key, byte[] value) {
        shared.values.put(rank() + "-" + key, value.clone());
    }

    @Override
    void awaitAll() {
        shared.fence();
    }

    @Override
    byte @Nullable [] fetch(int owner, String key) {
        byte[] value = shared.values.get(owner + "-" + key);
        return value == null ? null : value.clone();
    }

    @Override
    public void onRankEnded(RankEndListener listener) {
        shared.ends.subscribe(rank(), listener);
    }

    @Override
    public void abort(int status, String message) {
        String cause = "aborted the job with status " + status + ": " + message;
        end(false, cause);
        throw new JobException("rank " + rank() + " " + cause);
    }

    @Override
    void leave() {
        end(true, "has finished");
    }

    private void end(boolean orderly, String cause) {
        if (ended.getAndSet(true)) return;
        shared.breakFences("rank " + rank() + " " + cause);
        shared.ends.unsubscribe(rank());
        shared.ends.add(rank(), orderly, cause);
    }

    /** What the ranks of one job have in common. */
    static final class Shared {
        private final int size;
        private final Map<String, byte[]> values = new ConcurrentHashMap<>();
        private final RankEnds ends = new RankEnds();
        private final ReentrantLock lock = new ReentrantLock();
        private final Condition changed = lock.newCondition();
        private int arrived;
        private long fences;
        private @Nullable String broken;

        Shared(int size) {
            this.size = size;
        }

        private void fence() {
            lock.lock();
            try {
                long mine = fences;
                if (broken == null && ++arrived == size) {
                    arrived = 0;
                    fences++;
                    changed.signalAll();
                }
                while (fences == mine) {
                    if (broken != null) throw new JobException("the ranks cannot all meet: " + broken);
                    changed.awaitUninterruptibly();
                }
            } finally {
                lock.unlock();
            }
        }

        private void breakFences(String cause) {
            lock.lock();
            try {
                if (broken == null) broken = cause;
                changed.signalAll();
            } finally {
                lock.unlock();
            }
        }
    }
}
