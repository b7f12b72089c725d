package io.mpit.system.messages;

import io.mpit.Mpit;
import io.mpit.MpitObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** What the programs of these tests know of their own process. */
record Rank(Intracomm world, int number, int size, Mpit mpit) {
    private static final int SIGNAL = 1_000_000_000;

    static Rank init() throws MPIException {
        MPI.InitThread(new String[0], MPI.THREAD_MULTIPLE);
        return new Rank(MPI.COMM_WORLD, MPI.COMM_WORLD.getRank(), MPI.COMM_WORLD.getSize(), Mpit.open());
    }

    int next() {
        return (number + 1) % size;
    }

    int previous() {
        return (number + size - 1) % size;
    }

    void signal(int to) throws MPIException {
        world.send(new byte[0], 0, MPI.BYTE, to, SIGNAL);
    }

    void awaitSignal(int from) throws MPIException {
        world.recv(new byte[0], 0, MPI.BYTE, from, SIGNAL);
    }

    long total(String pvar) {
        return mpit.snapshot().readLong(pvar);
    }

    long setting(String cvar) {
        return mpit.handle(mpit.cvar(cvar)).readLong();
    }

    /** The transport to each other rank that has been used, as in {@code 1=shm 2=tcp}. */
    String transports() {
        return mpit.objects(mpit.pvar("comm_peer_messages_sent").binding()).stream()
                .filter(peer -> peer.id() != number)
                .sorted(Comparator.comparingLong(MpitObject::id))
                .map(peer -> peer.id() + "=" + peer.labels().get("transport"))
                .collect(Collectors.joining(" "));
    }

    static void require(boolean condition, String claim) {
        if (!condition) throw new AssertionError("not true: " + claim);
    }

    static void requireAtMost(long value, long limit, String what) {
        require(value <= limit, what + ", " + value + ", is at most " + limit);
    }

    static void until(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) LockSupport.parkNanos(2_000_000);
    }

    static long liveHeapBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    /** The first word of a field of {@code /proc/PID/status}, such as {@code State} or {@code VmHWM}. */
    static String status(long pid, String field) {
        try {
            String status = Files.readString(Path.of("/proc/" + pid + "/status"));
            return status.split("\n" + field + ":\\s*", 2)[1].split("\\s", 2)[0];
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static long pid() {
        return ProcessHandle.current().pid();
    }
}
