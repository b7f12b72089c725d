package io.mpit.core;

import io.mpit.job.Job;
import io.mpit.job.RankEndListener;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * A job that claims more ranks than the real one behind it has, all on one machine.
 *
 * @param asked the ranks whose values have been fetched
 */
record SimulatedJob(Job real, int size, List<Integer> asked) implements Job {
    SimulatedJob(Job real, int size) {
        this(real, size, new CopyOnWriteArrayList<>());
    }

    @Override
    public int rank() {
        return real.rank();
    }

    @Override
    public int localSize() {
        return size;
    }

    @Override
    public String name() {
        return real.name();
    }

    @Override
    public String id() {
        return real.id();
    }

    @Override
    public void put(String key, byte[] value) {
        real.put(key, value);
    }

    @Override
    public void fence() {
        real.fence();
    }

    @Override
    public byte[] get(int rank, String key) {
        asked.add(rank);
        return real.get(rank, key);
    }

    @Override
    public void onRankEnded(RankEndListener listener) {
        real.onRankEnded(listener);
    }

    @Override
    public void reportLoss(int rank) {}

    @Override
    public void abort(int status, String message) {
        real.abort(status, message);
    }

    @Override
    public void close() {
        real.close();
    }
}
