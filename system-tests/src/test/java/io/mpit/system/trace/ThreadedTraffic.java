package io.mpit.system.trace;

import io.mpit.Event;
import io.mpit.Mpit;
import io.mpit.Piggyback;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import mpi.Comm;
import mpi.Info;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;

/**
 * Four threads a rank send to all ranks and receive with wildcards. A message's payload is a token that no other has.
 * Each side prints the token with the id that its event gave, and the receiver also what the piggyback hook heard.
 */
public final class ThreadedTraffic {
    static final int THREADS = 4;
    static final int ROUNDS = 150;

    /** In longs: inline, eager, and rendezvous in one piece and in several. */
    private static final int[] LENGTHS = {1, 1, 100, 3_000, 40_000};

    private static final ThreadLocal<Seen> SEEN = ThreadLocal.withInitial(Seen::new);
    private static final Queue<String> LINES = new ConcurrentLinkedQueue<>();

    /** What the tool interface last told this thread. */
    private static final class Seen {
        long token;
        String sentId = "";
        String receivedId = "";
    }

    private ThreadedTraffic() {}

    public static void main(String[] args) throws Exception {
        MPI.InitThread(args, MPI.THREAD_MULTIPLE);
        int rank = MPI.COMM_WORLD.getRank();
        Info hints = new Info();
        hints.set("mpi_assert_allow_overtaking", "true");
        Comm comm = MPI.COMM_WORLD.dupWithInfo(hints);
        try (Mpit mpit = Mpit.open();
                ExecutorService threads = Executors.newFixedThreadPool(THREADS)) {
            listen(mpit, rank);
            List<Future<?>> done = new ArrayList<>();
            for (int i = 0; i < THREADS; i++) {
                int worker = rank * THREADS + i;
                done.add(threads.submit(() -> exchange(comm, worker)));
            }
            for (Future<?> future : done) future.get();
        }
        MPI.Finalize();
        System.out.println(String.join("\n", LINES));
    }

    private static void listen(Mpit mpit, int rank) {
        mpit.subscribe(mpit.event("comm_send_posted"), event -> SEEN.get().sentId = id(event, rank, event.get("peer")));
        mpit.subscribe(
                mpit.event("comm_receive_completed"),
                event -> SEEN.get().receivedId = id(event, event.get("peer"), rank));
        Piggyback.install(new Piggyback() {
            @Override
            public long outgoing(long communicator, int peer, int tag) {
                return SEEN.get().token;
            }

            @Override
            public void incoming(long communicator, int sender, int receiver, long sequence, long word) {
                LINES.add("word " + word + " " + id(communicator, sender, receiver, sequence));
            }
        });
    }

    private static String id(Event event, long sender, long receiver) {
        return id(event.get("communicator"), sender, receiver, event.get("sequence"));
    }

    private static String id(long communicator, long sender, long receiver, long sequence) {
        return communicator + "/" + sender + "/" + receiver + "/" + sequence;
    }

    private static Void exchange(Comm comm, int worker) throws MPIException {
        Random random = new Random(worker);
        Seen seen = SEEN.get();
        List<Request> sends = new ArrayList<>();
        long[] in = new long[Arrays.stream(LENGTHS).max().orElseThrow()];
        for (int round = 0; round < ROUNDS; round++) {
            seen.token = (long) worker * ROUNDS + round;
            int length = LENGTHS[random.nextInt(LENGTHS.length)];
            var out = MPI.newLongBuffer(length).put(0, seen.token).put(length - 1, seen.token);
            int peer = (comm.getRank() + round) % comm.getSize();
            int tag = random.nextInt(3);
            sends.add(
                    random.nextInt(5) == 0
                            ? comm.isSend(out, length, MPI.LONG, peer, tag)
                            : comm.iSend(out, length, MPI.LONG, peer, tag));
            LINES.add("sent " + seen.token + " " + seen.sentId);

            int count = comm.recv(in, in.length, MPI.LONG, MPI.ANY_SOURCE, MPI.ANY_TAG)
                    .getCount(MPI.LONG);
            if (in[0] != in[count - 1]) throw new AssertionError("a message is made of two: " + seen.receivedId);
            LINES.add("received " + in[0] + " " + seen.receivedId);
        }
        Request.waitAll(sends.toArray(Request[]::new));
        return null;
    }
}
