package io.mpit.core.collective;

import io.mpit.core.Communicator;
import io.mpit.job.Job;
import java.nio.ByteBuffer;

/** Gives the world communicator rank 0's {@link Tuning}, as a {@link Charter} does for any other. */
public final class WorldTuning {
    private static final String KEY = "tuning";

    private WorldTuning() {}

    /** Call it before the job's first fence. */
    public static void propose(Job job) {
        if (job.rank() != 0) return;
        job.put(KEY, ByteBuffer.allocate(Long.BYTES).putLong(Tuning.current()).array());
    }

    /** Call it after that fence. */
    public static void adopt(Job job, Communicator world) {
        if (job.rank() == 0) return;
        world.collectives().context.tuning = ByteBuffer.wrap(job.get(0, KEY)).getLong();
    }
}
