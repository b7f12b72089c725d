package io.mpit.sampler.profile;

import io.mpit.Cvar;
import io.mpit.CvarHandle;
import io.mpit.EventCallback;
import io.mpit.EventRegistration;
import io.mpit.EventType;
import io.mpit.Mpit;
import io.mpit.MpitException;
import io.mpit.ProcessInfo;
import io.mpit.Session;
import io.mpit.provider.ThisProcess;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Profiles a process through any {@link Mpit}, from a thread of its own and in bounded memory.
 *
 * <pre>{@code
 * try (Mpit mpit = Mpit.open(); Profiler profiler = Profiler.start(mpit)) {
 *     solve();
 *     new ProfileFolder(Path.of("profile")).write(profiler.stop());
 * }
 * }</pre>
 *
 * <p>Of another process it gives the split of time and all variables. In this one it also gives regions and lines, and
 * obeys {@code MPI.pControl}. Any thread may call any method.
 */
public final class Profiler implements AutoCloseable {
    /** The mean time between samples, unless another is asked for. */
    public static final Duration DEFAULT_INTERVAL = Duration.ofMillis(50);

    private static final Map<Activity, String> WAIT_TIMERS = Map.of(
            Activity.LATE_SENDER, "comm_wait_time_message",
            Activity.LATE_RECEIVER, "comm_wait_time_receiver",
            Activity.FULL_BUFFER, "comm_wait_time_space",
            Activity.WAIT_AT_COLLECTIVE, "comm_wait_time_collective");
    private static final String CALL_TIMER = "comm_call_time";

    /** Each costs a snapshot. Later communicators lose what they carried since the last one. */
    private static final int MOST_FREES_CAUGHT = 32;

    private final Mpit mpit;
    private final long intervalNanos;
    private final Session session;
    private final RecordingClock clock = new RecordingClock();
    private final RegionTimes regions;
    private final CallTimes calls = new CallTimes(clock);
    private final ThreadSampler threads;
    private final VariableRecorder variables;
    private final List<EventRegistration> registrations = new ArrayList<>();
    private final Thread sampler = new Thread(this::sampleUntilClosed, "mpit-profiler");
    private final Object lock = new Object();
    private ProcessInfo process;
    private Map<String, String> settings = Map.of();
    private Instant start = Instant.now();
    private long sampledNanos;
    private final AtomicLong frees = new AtomicLong();
    private volatile boolean closed;
    private @Nullable MpitException failure;

    private Profiler(Mpit mpit, Duration interval, boolean detailed) {
        this.mpit = mpit;
        intervalNanos = interval.toNanos();
        process = mpit.process();
        regions = new RegionTimes(clock, mpit::regionName);
        threads = new ThreadSampler(regions, isThisProcess(process) ? Thread.currentThread() : null);
        session = mpit.newSession();
        variables = new VariableRecorder(mpit, session, detailed, isThisProcess(process));
    }

    /** Starts to record, with the default interval and every variable. */
    public static Profiler start(Mpit mpit) {
        Profiler profiler = paused(mpit, DEFAULT_INTERVAL, true);
        profiler.resume();
        return profiler;
    }

    /**
     * Gets ready to record from {@link #resume}. The caller keeps {@code mpit} open until this is closed.
     *
     * @param interval the mean time between samples
     * @param detailed whether to switch the costly variables on: histograms and timers, and to time each call
     */
    public static Profiler paused(Mpit mpit, Duration interval, boolean detailed) {
        if (!interval.isPositive()) throw new IllegalArgumentException("the interval must be positive: " + interval);
        Profiler profiler = new Profiler(mpit, interval, detailed);
        try {
            profiler.prepare(detailed);
        } catch (RuntimeException e) {
            profiler.close();
            throw e;
        }
        return profiler;
    }

    /** Leaves the time from now until {@link #resume} out of the profile. */
    public void pause() {
        synchronized (lock) {
            if (!clock.isRunning()) return;
            clock.stand();
            catchUp();
        }
    }

    /** Records from now on. */
    public void resume() {
        synchronized (lock) {
            if (clock.isRunning() || closed) return;
            refresh();
            variables.skip();
            threads.readStarvation(false);
            if (clock.now() == 0) start = Instant.now();
            clock.run();
        }
    }

    /** Returns the profile so far, and goes on. */
    public Profile profile() {
        synchronized (lock) {
            if (clock.isRunning()) catchUp();
            return assemble(false);
        }
    }

    /** Ends the recording and returns the profile. If the process was lost, that is what was seen until then. */
    public Profile stop() {
        synchronized (lock) {
            pause();
            close();
            return assemble(failure == null);
        }
    }

    /** Ends the recording, and lets the costly variables rest again. */
    @Override
    public void close() {
        synchronized (lock) {
            if (closed) return;
            closed = true;
            clock.stand();
            LockSupport.unpark(sampler);
            try {
                for (EventRegistration registration : registrations) registration.close();
                session.close();
            } catch (MpitException e) {
                // The Mpit was closed or lost first, and took these with it.
                failure = e;
            }
        }
    }

    private static boolean isThisProcess(ProcessInfo process) {
        ProcessInfo own = ThisProcess.info();
        return process.pid() == own.pid() && process.startNanos() == own.startNanos();
    }

    private void prepare(boolean detailed) {
        refresh();
        variables.skip();
        if (isThisProcess(process)) {
            regions.enterOpenOnes(Thread.currentThread().threadId());
            subscribe("comm_communicator_freed", _ -> catchFreed());
            subscribe("region_entered", regions::entered);
            subscribe("region_left", regions::left);
            if (detailed) {
                // In this order, no call is seen to begin and never to end.
                subscribe("comm_call_left", calls::left);
                subscribe("comm_call_entered", calls::entered);
            }
            subscribe("comm_wait_begun", _ -> threads.introduce(Thread.currentThread()));
            subscribe("profile_control", event -> {
                if (event.get("level") == 0) {
                    pause();
                } else {
                    resume();
                }
            });
        }
        sampler.setDaemon(true);
        sampler.start();
    }

    private void subscribe(String name, EventCallback callback) {
        for (EventType type : mpit.events()) {
            if (type.name().equals(name)) registrations.add(mpit.subscribe(type, callback));
        }
    }

    private void sampleUntilClosed() {
        while (!closed) {
            // At a fixed rate, samples could fall in step with the program's loop and always see the same part of it.
            LockSupport.parkNanos(
                    intervalNanos / 2 + ThreadLocalRandom.current().nextLong(intervalNanos));
            synchronized (lock) {
                if (!clock.isRunning()) continue;
                try {
                    sampleThreads();
                    if (variables.isPointDue(sampledNanos)) recordPoint();
                } catch (MpitException e) {
                    lose(e);
                }
            }
        }
    }

    private void sampleThreads() {
        long now = clock.now();
        threads.sample(now - sampledNanos, Math.max(1, process.size()));
        sampledNanos = now;
    }

    private void recordPoint() {
        if (variables.isSnapshotDue(sampledNanos)) {
            refresh();
            variables.recordAll(sampledNanos);
        } else {
            variables.recordSumsAndPeaks(sampledNanos);
        }
    }

    private void catchFreed() {
        if (frees.incrementAndGet() > MOST_FREES_CAUGHT) return;
        synchronized (lock) {
            if (clock.isRunning()) variables.recordObjects();
        }
    }

    /** A process may load the core, or join a job, after the profile has begun. */
    private void refresh() {
        if (!threads.hasStates()) threads.useStates(StateWords.find(mpit.catalog(), session));
        process = mpit.process();
        threads.findThreads();
    }

    /** Brings everything up to the present. */
    private void catchUp() {
        try {
            refresh();
            sampleThreads();
            variables.recordAll(sampledNanos);
            threads.readStarvation(true);
            settings = readSettings();
        } catch (MpitException e) {
            lose(e);
        }
    }

    private void lose(MpitException cause) {
        failure = cause;
        close();
    }

    private Map<String, String> readSettings() {
        Map<String, String> values = new HashMap<>();
        for (Cvar cvar : mpit.cvars()) {
            if (!mpit.isActive(cvar)) continue;
            try (CvarHandle handle = mpit.handle(cvar)) {
                values.put(cvar.name(), handle.readString());
            }
        }
        return values;
    }

    private Profile assemble(boolean complete) {
        List<Profile.Series> series = variables.series();
        return new Profile(
                new Profile.Origin(
                        process.displayName(),
                        process.jobId(),
                        Math.max(0, process.rank()),
                        Math.max(1, process.size()),
                        process.host(),
                        process.pid(),
                        process.program()),
                new Profile.Span(
                        Instant.ofEpochMilli(start.toEpochMilli()), sampledNanos, threads.starvedNanos(), complete),
                settings,
                Calibration.apply(threads.slices(), timed(series)),
                regions.regions(),
                calls.operations(),
                variables.ends(),
                series,
                variables.histograms(),
                variables.objects());
    }

    /** Returns the time of each activity that the library's timers give. */
    private Map<Activity, Long> timed(List<Profile.Series> series) {
        Map<String, Long> totals = new HashMap<>();
        for (Profile.Series each : series) totals.put(each.name(), (long) each.total());

        Map<Activity, Long> timed = new EnumMap<>(Activity.class);
        long waited = 0;
        for (Map.Entry<Activity, String> timer : WAIT_TIMERS.entrySet()) {
            Long nanos = totals.get(timer.getValue());
            if (nanos == null) continue;
            waited += nanos;
            timed.put(timer.getKey(), nanos);
        }
        if (variables.measures(CALL_TIMER)) timed.put(Activity.WORKING, totals.getOrDefault(CALL_TIMER, 0L) - waited);
        return timed;
    }
}
