package io.mpit.system.mpi;

import static io.mpit.system.mpi.Checks.fails;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.CharBuffer;
import java.util.List;
import java.util.concurrent.FutureTask;
import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;

/**
 * Starts MPI on a thread other than the first, plays ping-pong with strings, and ends it, on two ranks. Open MPI's
 * bindings crashed and hung in this (open-mpi/ompi#10223, #2811).
 */
public final class Lifecycle {
    private static final Comm WORLD = MPI.COMM_WORLD;
    private static final CharBuffer EARLY = MPI.newCharBuffer(1 << 20);

    private Lifecycle() {}

    public static void main(String[] args) throws Exception {
        FutureTask<Void> program = new FutureTask<>(() -> {
            run(args);
            return null;
        });
        new Thread(program).start();
        program.get();
        System.out.println("finalized");
    }

    private static void run(String[] args) throws MPIException {
        assertThat(MPI.Init(args)).isNotSameAs(args).containsExactly("a", "b c");
        assertThat(List.of(MPI.isInitialized(), MPI.isFinalized(), MPI.isThreadMain()))
                .containsExactly(true, false, true);
        assertThat(MPI.queryThread()).isEqualTo(MPI.THREAD_SINGLE);
        fails(MPI.SUCCESS, () -> MPI.InitThread(args, MPI.THREAD_MULTIPLE));

        int other = 1 - WORLD.getRank();
        for (int i = 0; i < 100_000; i++) {
            char[] text = ("message " + i).toCharArray();
            if (other == 1) WORLD.send(text, text.length, MPI.CHAR, other, 0);
            int length = WORLD.recv(EARLY, EARLY.capacity(), MPI.CHAR, other, 0).getCount(MPI.CHAR);
            if (other == 0) WORLD.send(EARLY, length, MPI.CHAR, other, 0);
            if (!EARLY.slice(0, length).equals(CharBuffer.wrap(text))) throw new AssertionError("message " + i);
        }
        Comm unfreed = WORLD.dup();
        MPI.Finalize();

        assertThat(List.of(MPI.isInitialized(), MPI.isFinalized())).containsOnly(true);
        assertThat(fails(MPI.SUCCESS, unfreed::getRank)).contains("MPI.Finalize has been called");
        fails(MPI.SUCCESS, WORLD::barrier);
        fails(MPI.SUCCESS, MPI::wtime);
        fails(MPI.SUCCESS, MPI::Finalize);
        fails(MPI.SUCCESS, () -> MPI.Init(args));
        assertThat(EARLY.slice(0, 13).toString())
                .as("a buffer outlives the job")
                .isEqualTo("message 99999");
    }
}
