package io.mpit.sampler.trace;

import io.mpit.Binding;
import io.mpit.EventCallback;
import io.mpit.EventRegistration;
import io.mpit.EventRing;
import io.mpit.EventType;
import io.mpit.Mpit;
import io.mpit.ProcessInfo;
import io.mpit.Region;
import io.mpit.sampler.RankFiles;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Collects a process's events in a ring, and empties it into a trace file on a thread of its own. */
final class Recorder {
    private static final long SHORTEST_NAP_NANOS = 500_000;

    /** Shorter than a busy rank takes to fill the default ring, and long enough to cost an idle one nothing. */
    private static final long LONGEST_NAP_NANOS = 8_000_000;

    /** What a rank that is killed outright can lose. */
    private static final long FLUSH_INTERVAL_NANOS = 100_000_000;

    private static final int DRAIN_BATCH = 4096;

    private final Mpit mpit;
    private final EventRing ring;
    private final SlowCallSites sites = new SlowCallSites();
    private final FreedCommunicators freed;
    private final List<EventRegistration> registrations = new ArrayList<>();
    private final long firstThreadId = Thread.currentThread().threadId();
    private final List<String> firstRegions = Region.of(firstThreadId);

    private final CompletableFuture<@Nullable Void> written = new CompletableFuture<>();
    private volatile @Nullable Thread writerThread;
    private volatile @Nullable End end;

    private record End(long nanos, boolean finalized) {}

    Recorder(Mpit mpit, int bufferEvents, EventRing.WhenFull whenFull) {
        this.mpit = mpit;
        this.ring = mpit.ring(mpit.events(), bufferEvents, whenFull);
        this.freed = new FreedCommunicators(mpit);
        Map<String, EventCallback> callbacks = Map.of(
                "comm_wait_begun",
                sites::waitBegun,
                "comm_wait_ended",
                sites::waitEnded,
                "comm_communicator_freed",
                freed);
        for (EventType type : mpit.events()) {
            EventCallback callback = callbacks.get(type.name());
            if (callback != null) registrations.add(mpit.subscribe(type, callback));
        }
    }

    /** Makes this rank's file, and starts to fill it. If that fails, nothing more is collected. */
    void writeTo(Path directory, int rank, int size) throws IOException {
        try {
            if (size > TraceFormat.MAX_RANKS) {
                throw new IOException("a trace holds at most " + TraceFormat.MAX_RANKS + " ranks");
            }
            Path file = RankFiles.create(directory, rank, size, TraceFormat.SUFFIX);
            TraceHeader header = header(mpit.process(), rank, size);
            // A stream, where a channel would close if the program interrupted every thread.
            TraceWriter writer = new TraceWriter(new FileOutputStream(file.toFile()), header);
            Transcriber transcriber = new Transcriber(mpit, writer, sites);
            transcriber.begin(header.startNanos(), firstThreadId, firstRegions);
            Thread thread = new Thread(() -> run(file, writer, transcriber), "mpit-trace");
            thread.setDaemon(true);
            thread.start();
            writerThread = thread;
        } finally {
            if (writerThread == null) stopCollecting();
        }
    }

    private static TraceHeader header(ProcessInfo process, int rank, int size) throws IOException {
        String clock = clockIdentity(process.host());
        long epochNanos = Instant.EPOCH.until(Instant.now(), ChronoUnit.NANOS);
        return new TraceHeader(
                process.job(),
                process.jobId(),
                rank,
                size,
                process.pid(),
                process.host(),
                clock,
                System.nanoTime(),
                epochNanos);
    }

    /** On Linux the monotonic clock is shared by all processes since one boot, moved only by a time namespace. */
    private static String clockIdentity(String host) throws IOException {
        Path boot = Path.of("/proc/sys/kernel/random/boot_id");
        Path offsets = Path.of("/proc/self/timens_offsets");
        String identity = Files.isReadable(boot) ? Files.readString(boot).strip() : host;
        return Files.isReadable(offsets)
                ? identity + " " + Files.readString(offsets).hashCode()
                : identity;
    }

    private void run(Path file, TraceWriter writer, Transcriber transcriber) {
        try (writer) {
            End ending = transcribeUntilEnd(writer, transcriber);
            transcriber.name(mpit.objects(Binding.COMMUNICATOR));
            writer.end(ending.nanos, ending.finalized);
        } catch (IOException | IllegalArgumentException e) {
            warn(file, e);
        } catch (UncheckedIOException e) {
            warn(file, Objects.requireNonNull(e.getCause()));
        } finally {
            try {
                stopCollecting();
            } finally {
                written.complete(null);
            }
        }
    }

    private static void warn(Path file, Exception cause) {
        System.err.println("mpit: the trace " + file + " stops here, and the program goes on: " + cause.getMessage());
    }

    private End transcribeUntilEnd(TraceWriter writer, Transcriber transcriber) throws IOException {
        long napNanos = SHORTEST_NAP_NANOS;
        long flushedNanos = System.nanoTime();
        while (true) {
            End ending = end;
            int drained = ring.drain(transcriber, DRAIN_BATCH);
            transcriber.droppedSoFar(ring.dropped());
            transcriber.name(freed.take());
            if (drained == 0 && ending != null) return ending;
            long now = System.nanoTime();
            if (now - flushedNanos >= FLUSH_INTERVAL_NANOS) {
                writer.flush();
                flushedNanos = now;
            }
            napNanos = drained > DRAIN_BATCH / 16 ? SHORTEST_NAP_NANOS : Math.min(2 * napNanos, LONGEST_NAP_NANOS);
            if (drained < DRAIN_BATCH && ending == null) {
                Thread.interrupted(); // A pending interrupt would end every nap at once.
                LockSupport.parkNanos(napNanos);
            }
        }
    }

    /** Writes what is left, and marks the file as whole. */
    void finish(boolean finalized) {
        stopCollecting();
        end = new End(System.nanoTime(), finalized);
        Thread thread = writerThread;
        if (thread != null) {
            LockSupport.unpark(thread);
            // Unlike Thread.join, it is not cut short if the program calls Finalize with an interrupt pending.
            written.join();
        }
        ring.close();
    }

    private synchronized void stopCollecting() {
        registrations.forEach(EventRegistration::close);
        registrations.clear();
        ring.stop();
    }
}
