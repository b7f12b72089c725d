package io.mpit.micrometer;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.mpit.Buckets;
import io.mpit.Mpit;
import io.mpit.MpitException;
import io.mpit.ProcessInfo;
import io.mpit.Unit;
import io.mpit.micrometer.Series.Family;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Binds every variable of a process to any registry: {@code new MpitMetrics().bindTo(registry)}.
 *
 * <p>Values are read when the registry asks for them. Meters follow variables and objects as they come and go, within
 * a second or at {@link #refresh}. Closing the binder removes them all.
 */
public final class MpitMetrics implements MeterBinder, AutoCloseable {
    /** One reading of the process serves all meters of a scrape, unless it gets older than this. */
    private static final long OLDEST_READING_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final Mpit mpit;
    private final boolean ownsMpit;
    private final SeriesReader reader;
    private final IdentityHashMap<MeterRegistry, Meters> bound = new IdentityHashMap<>();
    private final ScheduledExecutorService refresher = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "mpit-micrometer");
        thread.setDaemon(true);
        return thread;
    });

    /** Meters only ever try this lock, since a registry may read one while it holds a lock of its own. */
    private final ReentrantLock lock = new ReentrantLock();

    private volatile long readAtNanos;
    private List<Series> latest = List.of();
    private boolean closed;

    /** For this process. */
    public MpitMetrics() {
        this(Mpit.open(), true, SeriesReader.DEFAULT_PEERS);
    }

    /** For any process. The caller closes {@code mpit}, after this. */
    public MpitMetrics(Mpit mpit) {
        this(mpit, SeriesReader.DEFAULT_PEERS);
    }

    /** The same, with series for at most so many peers; one more sums up the rest. */
    public MpitMetrics(Mpit mpit, int mostPeers) {
        this(mpit, false, mostPeers);
    }

    private MpitMetrics(Mpit mpit, boolean ownsMpit, int mostPeers) {
        this.mpit = mpit;
        this.ownsMpit = ownsMpit;
        this.reader = new SeriesReader(mpit, mostPeers);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The task ends with the executor.
    public void bindTo(MeterRegistry registry) {
        locked(() -> {
            if (closed) throw new IllegalStateException("this binder is closed");
            if (bound.isEmpty()) refresher.scheduleWithFixedDelay(this::refresh, 1, 1, TimeUnit.SECONDS);
            bound.computeIfAbsent(registry, absent -> new Meters(registry, this::valueOf));
            refresh();
        });
    }

    /** Brings the meters up to date now. */
    public void refresh() {
        locked(() -> {
            List<Series> scalars = withoutBuckets(series());
            for (Meters meters : bound.values()) meters.update(scalars);
        });
    }

    /** All series as they are now, for {@link PrometheusHistograms}. A process that cannot be read keeps its last. */
    public List<Series> series() {
        lock.lock();
        try {
            if (!closed) {
                ProcessInfo process = mpit.process();
                latest = reader.read(SeriesReader.processTags(process.displayName(), process.rank()));
            }
            return latest;
        } catch (MpitException unreadable) {
            // A counter that throws fails the scrape of the whole application.
            return latest;
        } finally {
            readAtNanos = System.nanoTime();
            lock.unlock();
        }
    }

    @Override
    public void close() {
        locked(() -> {
            if (closed) return;
            closed = true;
            latest = List.of();
            refresher.shutdown();
            bound.values().forEach(Meters::close);
            reader.close();
            if (ownsMpit) mpit.close();
        });
    }

    /** A meter that is asked a second time shows that a new scrape has begun. */
    private double valueOf(Meters.Reading reading) {
        boolean old = reading.taken || System.nanoTime() - readAtNanos > OLDEST_READING_NANOS;
        if (old && !lock.isHeldByCurrentThread() && lock.tryLock()) {
            try {
                List<Series> scalars = withoutBuckets(series());
                for (Meters meters : bound.values()) meters.updateValues(scalars);
            } finally {
                lock.unlock();
            }
        }
        reading.taken = true;
        return reading.value;
    }

    /** Micrometer cannot be given a histogram's buckets, so each becomes two counters. */
    private static List<Series> withoutBuckets(List<Series> all) {
        List<Series> scalars = new ArrayList<>();
        for (Series series : all) {
            Buckets buckets = series.buckets();
            if (buckets == null) {
                scalars.add(series);
            } else {
                scalars.add(part(series, "observations", Unit.NONE, buckets.count()));
                scalars.add(part(series, "observed", series.family().unit(), buckets.sum()));
            }
        }
        return scalars;
    }

    private static Series part(Series histogram, String part, Unit unit, long value) {
        Family whole = histogram.family();
        return new Family(whole.name() + "." + part, whole.description(), Series.Type.COUNTER, unit)
                .series(histogram.tags(), (double) value);
    }

    private void locked(Runnable action) {
        lock.lock();
        try {
            action.run();
        } finally {
            lock.unlock();
        }
    }
}
