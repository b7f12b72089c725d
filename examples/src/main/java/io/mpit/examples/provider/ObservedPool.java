package io.mpit.examples.provider;

import io.mpit.PvarClass;
import io.mpit.provider.Kind;
import io.mpit.provider.Level;
import io.mpit.provider.Metric;
import io.mpit.provider.Polled;
import io.mpit.provider.Published;
import io.mpit.provider.Setting;
import io.mpit.provider.SharedCounter;
import io.mpit.provider.Topic;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** A thread pool that every tool can watch and resize. */
public final class ObservedPool extends ThreadPoolExecutor {
    private static final Topic POOLS = Topic.of("pools", "Thread pools.");
    private static final Kind POOL = Kind.of("pool");
    private static final Metric<SharedCounter> DONE =
            POOLS.pvar("pool_tasks_done", "Tasks that have ended.").per(POOL).sharedCounter();
    private static final Metric<Polled> QUEUED =
            POOLS.pvar("pool_tasks_queued", "Tasks that wait.").per(POOL).polled(PvarClass.LEVEL);
    private static final Metric<Level> BUSY = POOLS.pvar("pool_busy_peak", "The most tasks that have run at once.")
            .peakOf(POOLS.pvar("pool_busy", "Tasks that are running.").per(POOL).level());
    private static final Setting<Long> THREADS =
            POOLS.cvar("pool_threads", "The size.").per(POOL).range(1, 1024).integer(2);

    private final Published pool;
    private final SharedCounter done;
    private final Level busy;

    public ObservedPool(String name) {
        // The queue has no bound, so the core size is the only one that counts.
        super(THREADS.get().intValue(), 1024, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>());
        pool = POOL.publish(name);
        done = DONE.of(pool);
        busy = BUSY.of(pool);
        QUEUED.of(pool).from(getQueue()::size);
        THREADS.of(pool).onWrite(threads -> setCorePoolSize(threads.intValue()));
    }

    @Override
    protected void beforeExecute(Thread thread, Runnable task) {
        busy.increment();
    }

    @Override
    protected void afterExecute(Runnable task, Throwable failure) {
        busy.decrement();
        done.increment();
    }

    @Override
    protected void terminated() {
        pool.close();
    }
}
