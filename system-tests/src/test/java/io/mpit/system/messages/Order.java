package io.mpit.system.messages;

import io.mpit.Mpit;
import io.mpit.system.messages.Parcel.Kind;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;

/** Messages between two ranks keep their order, and every correct program finishes. */
final class Order {
    private static final int LARGE = 700_000;
    private static final int THREADS = 8;

    private Order() {}

    /** Eager and large ones, under changing tags that a wildcard receives. */
    static void numbered(Rank rank, int count) throws MPIException {
        Parcel[] parcels = {
            new Parcel(Kind.ARRAY, LARGE), new Parcel(Kind.DIRECT, LARGE), new Parcel(Kind.SHARED, LARGE)
        };
        SplittableRandom sizes = new SplittableRandom(count);
        for (int i = 0; i < count; i++) {
            int bytes = nextSize(sizes);
            Parcel parcel = parcels[sizes.nextInt(parcels.length)];
            if (rank.number() == 0) parcel.send(rank.world(), i, bytes, 1, i % 7);
            else parcel.receive(rank.world(), i, bytes, 0, MPI.ANY_TAG);
        }
    }

    static void underDisorder(Rank rank) throws Exception {
        numbered(rank, 5_000);
        fromEightThreads(rank, 100);
        long links = rank.setting("comm_tcp_links");
        long early = rank.total("comm_out_of_sequence");
        Rank.require((early > 0) == (links > 1), early + " frames came early on " + links + " links");
        // The other rank keeps its connections until this one is past the barrier that follows.
        Rank.require(rank.total("transport_tcp_connections") == links + 1, "each link is one connection");
    }

    /** Each thread sends to its twin and receives from it, while the others block in calls of their own. */
    static void fromEightThreads(Rank rank, int count) throws Exception {
        for (ThreadFactory kind : List.of(
                Thread.ofPlatform().daemon().factory(), Thread.ofVirtual().factory())) {
            var threads = new ExecutorCompletionService<Integer>(Executors.newThreadPerTaskExecutor(kind));
            for (int tag = 0; tag < THREADS; tag++) threads.submit(exchange(rank, tag, count));
            for (int i = 0; i < THREADS; i++) Rank.require(threads.take().get() == count, "a thread has finished");
        }
    }

    static void reversed(Rank rank) throws MPIException {
        int count = 100_000;
        IntBuffer values = MPI.newIntBuffer(count);
        if (rank.number() == 0) {
            Request[] sends = new Request[count];
            for (int i = 0; i < count; i++) {
                sends[i] = rank.world().iSend(MPI.slice(values.put(i, ~i), i), 1, MPI.INT, 1, i);
            }
            rank.world().barrier();
            Request.waitAll(sends);
            return;
        }
        rank.world().barrier();
        for (int i = count - 1; i >= 0; i--) {
            rank.world().recv(values, 1, MPI.INT, 0, i);
            Rank.require(values.get(0) == ~i, "each tag has its own value");
        }
    }

    /** Rank 1 must answer a long message while its way to rank 0 is full, which rank 0 leaves so until it has looked. */
    static void replyThroughFullQueue(Rank rank) throws MPIException {
        int bytes = 4 << 10;
        Parcel small = new Parcel(Kind.DIRECT, bytes);
        Parcel large = new Parcel(Kind.DIRECT, 1 << 20);
        long[] sender = {Rank.pid()};
        rank.world().bcast(sender, 1, MPI.LONG, 1);
        if (rank.number() == 1) {
            rank.world().probe(0, 1);
            List<Request> sends = new ArrayList<>();
            small.seal(0, bytes);
            while (sends.size() < 3_000) sends.add(rank.world().iSend(small.memory(), bytes, MPI.BYTE, 0, 0));
            large.receive(rank.world(), 1, 1 << 20, 0, 1);
            Request.waitAll(sends.toArray(Request[]::new));
            return;
        }
        Request sending;
        try (Mpit other = Mpit.attach(sender[0])) {
            long before = other.snapshot().readLong("comm_messages_sent");
            sending = large.startSend(rank.world(), 1, 1 << 20, 1, 1);
            Rank.until(() -> other.snapshot().readLong("comm_messages_sent") == before + 3_000);
        }
        sending.waitFor();
        for (int i = 0; i < 3_000; i++) small.receive(rank.world(), 0, bytes, 1, 0);
    }

    private static Callable<Integer> exchange(Rank rank, int tag, int count) {
        return () -> {
            Parcel out = new Parcel(Kind.of(tag), LARGE);
            Parcel in = new Parcel(Kind.of(tag / 3), LARGE);
            SplittableRandom sizes = new SplittableRandom(tag);
            int received = 0;
            for (; received < count; received++) {
                int bytes = nextSize(sizes);
                long sequence = (long) received * THREADS + tag;
                Request sending = out.startSend(rank.world(), sequence, bytes, rank.next(), tag);
                in.receive(rank.world(), sequence, bytes, rank.previous(), tag);
                sending.waitFor();
            }
            return received;
        };
    }

    private static int nextSize(SplittableRandom random) {
        int draw = random.nextInt(100);
        return random.nextInt(draw == 0 ? LARGE : draw < 10 ? 20_000 : 200);
    }
}
