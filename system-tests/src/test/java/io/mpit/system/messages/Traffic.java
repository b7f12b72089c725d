package io.mpit.system.messages;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mpit.system.messages.Parcel.Kind;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import mpi.Status;

/**
 * Mixed, self-checking traffic that every rank derives from one seed. It takes {@link Instruction instructions} from standard input.
 * Its arguments are the seed, and how many ranks share each machine, or 0 for all.
 */
public final class Traffic {
    /** The exit status of a rank that has caught an error. */
    static final int CAUGHT = 3;

    /** What rank 0 reads, one a line. */
    enum Instruction {
        GO_ON,
        /** Each rank prints what it holds of the machine. */
        MEASURE,
        FINISH
    }

    private static final int MOST_BYTES = 1_200_000;
    private static final int BURST = 40;
    private static final int BURST_BYTES = 3_000;

    private final Rank rank;
    private final SplittableRandom plan;
    private final Queue<Instruction> instructions = new ConcurrentLinkedQueue<>();
    private final Parcel[] outs = parcels(3, MOST_BYTES);
    private final Parcel[] ins = parcels(3, MOST_BYTES);
    private final Parcel[] burst = parcels(BURST, BURST_BYTES);
    private Intracomm comm;
    private long step;

    private Traffic(Rank rank, long seed) {
        this.rank = rank;
        plan = new SplittableRandom(seed);
        comm = rank.world();
    }

    public static void main(String[] arguments) throws IOException {
        long seed = Long.parseLong(arguments[0]);
        int perMachine = Integer.parseInt(arguments[1]);
        int number = Integer.parseInt(System.getenv("_MPIT_RANK"));
        if (perMachine > 0) System.setProperty("mpit.comm_node_name", "machine" + number / perMachine);
        System.out.println("started " + number + " " + Rank.pid());
        try {
            Rank rank = Rank.init();
            if (seed % 2 == 0) rank.world().setErrhandler(MPI.ERRORS_RETURN);
            new Traffic(rank, seed).run();
            MPI.Finalize();
        } catch (MPIException e) {
            System.err.println("caught: " + e.getMessage());
            System.exit(CAUGHT);
        }
    }

    private void run() throws MPIException, IOException {
        if (rank.number() == 0) Thread.ofPlatform().daemon().start(this::readInstructions);
        System.out.println("ready");
        for (Instruction next; (next = agree()) != Instruction.FINISH; ) {
            if (next == Instruction.MEASURE) measure();
            for (int i = 0; i < 10; i++, step++) takeStep();
        }
        System.out.println("finished after " + step + " steps");
    }

    private void takeStep() throws MPIException {
        int bytes = plan.nextInt(Math.min(MOST_BYTES, 2 << plan.nextInt(21)));
        int root = plan.nextInt(rank.size());
        Parcel out = outs[(plan.nextInt(3) + rank.number()) % 3];
        Parcel in = ins[plan.nextInt(3)];
        switch (plan.nextInt(8)) {
            case 0 -> gatherByWildcard(out, in, bytes, root);
            case 1 -> sendBurst(bytes % BURST_BYTES);
            case 2 -> {
                comm.bcast(rank.number() == root ? in.seal(step, bytes) : in.memory(), bytes, MPI.BYTE, root);
                in.check(step, bytes);
            }
            case 3 -> sum(bytes / 64);
            case 4 -> {
                Intracomm old = comm;
                comm = old.dup();
                if (!old.equals(rank.world())) old.free();
            }
            default -> shift(out, in, bytes, root);
        }
    }

    private void shift(Parcel out, Parcel in, int bytes, int distance) throws MPIException {
        int from = (rank.number() + rank.size() - distance) % rank.size();
        Request sending =
                out.startSend(comm, sequence(rank.number()), bytes, (rank.number() + distance) % rank.size(), 0);
        in.receive(comm, sequence(from), bytes, from, 0);
        sending.waitFor();
    }

    private void gatherByWildcard(Parcel out, Parcel in, int bytes, int root) throws MPIException {
        // A sender may be a step ahead, but never past the next agreement.
        int tag = 2 + (int) (step % 1_000);
        if (rank.number() != root) out.send(comm, sequence(rank.number()), bytes, root, tag);
        for (int i = 1; i < rank.size() && rank.number() == root; i++) {
            Status status = in.startReceive(comm, bytes, MPI.ANY_SOURCE, tag).waitStatus();
            in.check(status, sequence(status.getSource()), bytes);
        }
    }

    private void sendBurst(int bytes) throws MPIException {
        Request[] sends = new Request[BURST];
        for (int i = 0; i < BURST; i++) sends[i] = burst[i].startSend(comm, step + i, bytes, rank.next(), 1);
        for (int i = 0; i < BURST; i++) ins[i % 3].receive(comm, step + i, bytes, rank.previous(), 1);
        Request.waitAll(sends);
    }

    private void sum(int count) throws MPIException {
        long[] values = new long[count];
        for (int i = 0; i < count; i++) values[i] = (step + i) * (rank.number() + 1);
        comm.allReduce(values, count, MPI.LONG, MPI.SUM);
        int weights = rank.size() * (rank.size() + 1) / 2;
        for (int i = 0; i < count; i++) Rank.require(values[i] == (step + i) * weights, "the sum is right");
    }

    private long sequence(int sender) {
        return step * rank.size() + sender;
    }

    @SuppressWarnings("EnumOrdinal") // Every rank runs this class.
    private Instruction agree() throws MPIException {
        Instruction read = instructions.poll();
        int[] chosen = {(read == null ? Instruction.GO_ON : read).ordinal()};
        comm.allReduce(chosen, 1, MPI.INT, MPI.MAX);
        return Instruction.values()[chosen[0]];
    }

    private void measure() throws IOException {
        long heap = Rank.liveHeapBytes() >> 10;
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
            System.out.println("holds " + rank.number() + " " + heap + " " + Rank.status(Rank.pid(), "VmRSS") + " "
                    + descriptors.count() + " " + Rank.status(Rank.pid(), "Threads"));
        }
    }

    private void readInstructions() {
        new BufferedReader(new InputStreamReader(System.in, UTF_8))
                .lines()
                .forEach(line -> instructions.add(Instruction.valueOf(line)));
    }

    private static Parcel[] parcels(int count, int bytes) {
        Parcel[] parcels = new Parcel[count];
        for (int i = 0; i < count; i++) parcels[i] = new Parcel(Kind.of(i), bytes);
        return parcels;
    }
}
