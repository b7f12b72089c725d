package io.mpit.system.messages;

import io.mpit.system.messages.Parcel.Kind;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import mpi.MPI;
import mpi.MPIException;

/**
 * Every rank trades long messages with the victim, whom the argument names, until that fails. Then each says what it
 * was told, and the others show that they can still talk.
 */
public final class Outage {
    /** Well past the timeout that the job is given. */
    private static final Duration LONG_STOP = Duration.ofSeconds(3);

    private static final int BYTES = 1 << 20;

    private final Rank rank;
    private final int victim;
    private final Parcel parcel;
    private volatile long trades;

    private Outage(Rank rank, int victim) {
        this.rank = rank;
        this.victim = victim;
        parcel = new Parcel(Kind.of(rank.number() + 1), BYTES);
    }

    public static void main(String[] arguments) throws MPIException {
        new Outage(Rank.init(), Integer.parseInt(arguments[0])).run();
        MPI.Finalize();
    }

    private void run() throws MPIException {
        rank.world().setErrhandler(MPI.ERRORS_RETURN);
        long[] pids = new long[rank.size()];
        rank.world().allGather(new long[] {Rank.pid()}, 1, MPI.LONG, pids, 1, MPI.LONG);
        trade();
        say("is ready, with pid " + Rank.pid() + " and " + rank.transports());
        Thread trader = Thread.currentThread();
        if (rank.number() != victim) Thread.ofPlatform().daemon().start(() -> watchForStop(pids[victim], trader));
        say("was told: " + firstFailure());
        say("was told again: " + firstFailure());
        if (rank.number() == victim) return;
        int next = rank.next() == victim ? (victim + 1) % rank.size() : rank.next();
        int previous = rank.previous() == victim ? (victim + rank.size() - 1) % rank.size() : rank.previous();
        var sending = parcel.startSend(rank.world(), rank.number(), BYTES, next, 1);
        new Parcel(Kind.DIRECT, BYTES).receive(rank.world(), previous, BYTES, previous, 1);
        sending.waitFor();
        say("goes on");
    }

    private String firstFailure() {
        try {
            while (true) trade();
        } catch (MPIException e) {
            return String.valueOf(e.getMessage());
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // It has one writer.
    private void trade() throws MPIException {
        if (rank.number() != victim) {
            parcel.send(rank.world(), trades, BYTES, victim, 0);
            parcel.receive(rank.world(), ~trades, BYTES, victim, 0);
        }
        for (int other = 0; other < rank.size() && rank.number() == victim; other++) {
            if (other == victim) continue;
            parcel.receive(rank.world(), trades, BYTES, other, 0);
            parcel.send(rank.world(), ~trades, BYTES, other, 0);
        }
        trades++;
    }

    private void watchForStop(long victimsPid, Thread trader) {
        try {
            while (!Rank.status(victimsPid, "State").equals("T")) Thread.sleep(20);
            long before = libraryNanos(trader);
            Thread.sleep(LONG_STOP);
            say("was blocked, using per mille of a core: "
                    + (libraryNanos(trader) - before) * 1_000 / LONG_STOP.toNanos());
        } catch (InterruptedException | UncheckedIOException victimHasGone) {
            return;
        }
        long stalledAt = trades;
        Rank.until(() -> trades > stalledAt + 1);
        say("trades again");
    }

    /** The time of the blocked thread and of the library's own, without the JVM's compilers. */
    private static long libraryNanos(Thread trader) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.equals(trader) || thread.getName().startsWith("mpit-"))
                .mapToLong(thread -> threads.getThreadCpuTime(thread.threadId()))
                .sum();
    }

    private void say(String words) {
        System.out.print("rank " + rank.number() + " " + words + "\n");
    }
}
