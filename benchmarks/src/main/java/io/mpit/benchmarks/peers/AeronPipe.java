package io.mpit.benchmarks.peers;

import io.aeron.Aeron;
import io.aeron.CommonContext;
import io.aeron.ExclusivePublication;
import io.aeron.Image;
import io.aeron.Subscription;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.ThreadingMode;
import io.aeron.logbuffer.BufferClaim;
import io.aeron.logbuffer.FragmentHandler;
import java.io.IOException;
import mpi.MPI;
import mpi.MPIException;
import org.agrona.concurrent.SleepingMillisIdleStrategy;
import org.jspecify.annotations.Nullable;

/** Aeron IPC at its fastest: {@code tryClaim} on an exclusive publication, and a driver that leaves the cores free. */
public final class AeronPipe extends Pipe implements AutoCloseable {
    private static final int FRAGMENTS_PER_POLL = 64;

    private final @Nullable MediaDriver driver;
    private final Aeron aeron;
    private final ExclusivePublication out;
    private final Image in;
    private final BufferClaim claim = new BufferClaim();
    private final long[] polled = new long[FRAGMENTS_PER_POLL];
    private int polledCount;
    private int taken;
    private final FragmentHandler keep = (buffer, offset, _, _) -> polled[polledCount++] = buffer.getLong(offset);

    private AeronPipe() throws IOException, MPIException {
        String directory = sharedDirectory().toString();
        driver = rank == 0 ? launchDriver(directory) : null;
        MPI.COMM_WORLD.barrier();
        aeron = Aeron.connect(new Aeron.Context().aeronDirectoryName(directory));
        out = aeron.addExclusivePublication(CommonContext.IPC_CHANNEL, rank + 1);
        Subscription subscription = aeron.addSubscription(CommonContext.IPC_CHANNEL, 2 - rank);
        while (!subscription.isConnected() || !out.isConnected()) Thread.onSpinWait();
        in = subscription.imageAtIndex(0);
    }

    public static void main(String[] args) throws IOException, MPIException {
        MPI.Init(args);
        try (AeronPipe pipe = new AeronPipe()) {
            pipe.measure();
        }
        MPI.Finalize();
    }

    @Override
    void send(long word) {
        while (out.tryClaim(Long.BYTES, claim) < 0) Thread.onSpinWait();
        claim.buffer().putLong(claim.offset(), word);
        claim.commit();
    }

    @Override
    long receive() {
        if (taken == polledCount) {
            taken = 0;
            polledCount = 0;
            while (in.poll(keep, FRAGMENTS_PER_POLL) == 0) Thread.onSpinWait();
        }
        return polled[taken++];
    }

    @Override
    public void close() throws MPIException {
        aeron.close();
        MPI.COMM_WORLD.barrier();
        if (driver != null) driver.close();
    }

    private static MediaDriver launchDriver(String directory) {
        return MediaDriver.launch(new MediaDriver.Context()
                .aeronDirectoryName(directory)
                .dirDeleteOnStart(true)
                .dirDeleteOnShutdown(true)
                .threadingMode(ThreadingMode.SHARED)
                .sharedIdleStrategy(new SleepingMillisIdleStrategy(1)));
    }
}
