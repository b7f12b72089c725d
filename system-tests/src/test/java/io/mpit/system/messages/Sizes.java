package io.mpit.system.messages;

import io.mpit.system.messages.Parcel.Kind;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;

/** Messages of every size arrive whole, between every two kinds of memory. */
final class Sizes {
    private static final int MIB = 1 << 20;

    private Sizes() {}

    /** Each goes round the ring twice, once to a receive that is waiting and once to one that comes late. */
    static void aroundEveryBoundary(Rank rank) throws MPIException {
        int[] sizes = boundaries(rank);
        int largest = sizes[sizes.length - 1];
        Parcel[] outs = parcels(largest);
        Parcel[] ins = parcels(largest);
        // A ring of many ranks has several pairs of kinds at once.
        int passes = rank.size() == 2 ? 9 : 3;
        long sequence = 0;
        for (int pass = 0; pass < passes; pass++) {
            Parcel out = outs[(pass / 3 + rank.number()) % 3];
            Parcel in = ins[pass % 3];
            for (int bytes : sizes) {
                sequence += 2L * rank.size();
                Request early = in.startReceive(rank.world(), bytes, rank.previous(), 1);
                rank.signal(rank.previous());
                rank.awaitSignal(rank.next());
                out.send(rank.world(), sequence + rank.number(), bytes, rank.next(), 1);
                in.check(early.waitStatus(), sequence + rank.previous(), bytes);

                Request late = out.startSend(rank.world(), -sequence - rank.number(), bytes, rank.next(), 2);
                rank.world().probe(rank.previous(), 2);
                in.receive(rank.world(), -sequence - rank.previous(), bytes, rank.previous(), 2);
                late.waitFor();
            }
        }
    }

    /** One message at a time is passed round the ring, so that each rank needs one buffer. */
    static void largest(Rank rank) throws MPIException {
        int[] sizes = rank.size() == 2 ? new int[] {(16 * MIB) + 1, 64 * MIB - 1, 64 * MIB} : new int[] {64 * MIB};
        for (int pass = 0; pass < sizes.length; pass++) {
            int bytes = sizes[pass];
            Parcel parcel = new Parcel(Kind.of(pass + rank.number()), bytes);
            if (rank.number() > 0) parcel.receive(rank.world(), rank.previous(), bytes, rank.previous(), 3);
            parcel.send(rank.world(), rank.number(), bytes, rank.next(), 3);
            if (rank.number() == 0) parcel.receive(rank.world(), rank.previous(), bytes, rank.previous(), 3);
        }
    }

    static void overTwoGibibytes(Rank rank) throws MPIException {
        int count = (1 << 28) + 1;
        long[] values = new long[count];
        if (rank.number() == 0) {
            Arrays.setAll(values, i -> i * 31L + 1);
            rank.world().send(values, count, MPI.LONG, 1, 0);
            return;
        }
        int received = rank.world().recv(values, count, MPI.LONG, 0, 0).getCount(MPI.LONG);
        Rank.require(received == count, received + " longs are all");
        Rank.require(IntStream.range(0, count).allMatch(i -> values[i] == i * 31L + 1), "every long is right");
    }

    private static Parcel[] parcels(int bytes) {
        return Stream.of(Kind.values()).map(kind -> new Parcel(kind, bytes)).toArray(Parcel[]::new);
    }

    /** Headers, cache lines, fragments and rings end at powers of two; the rest is where the settings say. */
    private static int[] boundaries(Rank rank) {
        int eager = (int) rank.setting("comm_eager_limit");
        IntStream set = Stream.of("comm_eager_limit", "comm_kernel_copy_min", "comm_split_copy_min")
                .mapToInt(name -> (int) rank.setting(name));
        return Stream.of(
                        IntStream.rangeClosed(0, 20).map(power -> 1 << power),
                        set,
                        IntStream.of(24, 56, eager + MIB / 2, eager + MIB))
                .flatMapToInt(edges -> edges.flatMap(edge -> IntStream.of(edge - 1, edge, edge + 1)))
                .distinct()
                .sorted()
                .toArray();
    }
}
