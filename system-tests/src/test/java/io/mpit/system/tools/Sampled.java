package io.mpit.system.tools;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.mpit.Mpit;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import mpi.MPI;

/** Stays outside the library, and then waits in a receive, until the C profiler has taken some samples of each. */
public final class Sampled {
    static final int SAMPLES = 20;

    private Sampled() {}

    @SuppressWarnings("restricted")
    public static void main(String[] arguments) throws Exception {
        MemorySegment samples = SymbolLookup.libraryLookup(Path.of(arguments[0]), Arena.global())
                .findOrThrow("state_profiler_samples")
                .reinterpret(Long.BYTES);
        MPI.InitThread(arguments, MPI.THREAD_MULTIPLE);
        awaitMore(samples);
        FutureTask<Void> release = new FutureTask<>(() -> {
            try (Mpit mpit = Mpit.open()) {
                Watched.await(() -> mpit.snapshot().total("comm_state").text(0).equals("waiting_for_message"));
            }
            awaitMore(samples);
            MPI.COMM_WORLD.send(new int[1], 1, MPI.INT, 0, 0);
            return null;
        });
        Thread.ofPlatform().start(release);
        MPI.COMM_WORLD.recv(new int[1], 1, MPI.INT, 0, 0);
        release.get();
        System.out.println("sampled");
        System.in.readAllBytes();
        MPI.Finalize();
    }

    /** One more than is needed, since the first may have begun before. */
    private static void awaitMore(MemorySegment samples) {
        long before = samples.get(JAVA_LONG, 0);
        Watched.await(() -> samples.get(JAVA_LONG, 0) > before + SAMPLES);
    }
}
