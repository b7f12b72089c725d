package io.mpit.system.launch;

import io.mpit.job.Job;
import io.mpit.job.JobException;
import java.util.Arrays;
import java.util.Random;

/** Every rank publishes values of awkward lengths, checks those of all the others, and prints its place. */
public final class Exchange {
    private static final int[] LENGTHS = {0, 1, 575, 576, 577, 5000};

    private Exchange() {}

    public static void main(String[] arguments) {
        try (Job job = Job.join()) {
            Thread.currentThread().interrupt();
            for (int length : LENGTHS) job.put("value." + length, value(job.rank(), length));
            job.fence();
            for (int rank = 0; rank < job.size(); rank++) {
                for (int length : LENGTHS) {
                    if (!Arrays.equals(job.get(rank, "value." + length), value(rank, length))) {
                        job.abort(9, "the " + length + " bytes of rank " + rank + " have changed");
                    }
                }
            }
            try {
                job.get((job.rank() + 1) % job.size(), "absent");
                job.abort(9, "got a value that nobody put");
            } catch (JobException expected) {
                job.fence();
            }
            if (!Thread.interrupted()) job.abort(9, "the interrupt was lost");
            System.out.println("rank " + job.rank() + " of " + job.size() + ", " + job.localSize() + " here, job "
                    + job.name() + ", id " + job.id());
        }
    }

    private static byte[] value(int rank, int length) {
        byte[] bytes = new byte[length];
        new Random(31L * rank + length).nextBytes(bytes);
        return bytes;
    }
}
