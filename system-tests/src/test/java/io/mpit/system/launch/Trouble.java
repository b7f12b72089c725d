package io.mpit.system.launch;

import io.mpit.job.Job;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;

/** Rank 1 goes wrong in the way that the argument names, while the others wait for ever. */
public final class Trouble {
    private Trouble() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        String kind = arguments[0];
        if ("1".equals(System.getenv("_MPIT_RANK"))) {
            if (kind.equals("skip-init")) return;
            if (kind.equals("late")) waitForEver();
        }
        if (kind.equals("no-job")) announceAndWait();
        Job job = Job.join();
        job.fence();
        if (kind.equals("all-halt")) Runtime.getRuntime().halt(3);
        if (kind.equals("all-forget")) return;
        if (kind.equals("hang")) announceAndWait();
        if (job.rank() != 1) {
            job.onRankEnded((rank, orderly, cause) -> {
                System.out.println("rank " + job.rank() + " heard: rank " + rank + " " + cause);
                job.reportLoss(rank);
            });
            waitForEver();
        }
        switch (kind) {
            case "exit" -> System.exit(7);
            case "abort" -> job.abort(42, "the matrix is singular");
            case "forget" -> System.exit(0);
            default -> throw new IllegalStateException(kind);
        }
    }

    /** Prints the process ids of this rank and of a child that it starts. */
    private static void announceAndWait() throws IOException, InterruptedException {
        long child = new ProcessBuilder("sleep", "600").start().pid();
        System.out.println("ready " + System.getenv("_MPIT_RANK") + " "
                + ProcessHandle.current().pid() + " " + child);
        waitForEver();
    }

    private static void waitForEver() throws InterruptedException {
        new CountDownLatch(1).await();
    }
}
