package io.mpit.system.messages;

import mpi.MPI;

/** What all ranks of a job do together. As a program it runs those named, and rank 0 prints each that has passed. */
public enum Scenario {
    SIZES(Sizes::aroundEveryBoundary),
    LARGEST(Sizes::largest),
    OVER_2_GIB(Sizes::overTwoGibibytes),
    NUMBERED(rank -> Order.numbered(rank, 70_000)),
    DISORDER(Order::underDisorder),
    THREADS(rank -> Order.fromEightThreads(rank, 400)),
    REVERSED(Order::reversed),
    FULL_QUEUE(Order::replyThroughFullQueue),
    SMALL_FLOOD(rank -> Footprint.flood(rank, 10_000_000, 8)),
    LARGE_FLOOD(rank -> Footprint.flood(rank, 1_000_000, 1 << 10)),
    DROPPED_BUFFERS(Footprint::droppedBuffers),
    FORGOTTEN_BUFFER(Footprint::forgottenBuffer),
    NO_PORT(Port::isAbsent),
    STRANGERS(Port::turnsStrangersAway);

    private interface Part {
        void play(Rank rank) throws Exception;
    }

    @SuppressWarnings("ImmutableEnumChecker") // Each is a static method.
    private final Part part;

    Scenario(Part part) {
        this.part = part;
    }

    public static void main(String[] names) throws Exception {
        Rank rank = Rank.init();
        for (String name : names) {
            valueOf(name).part.play(rank);
            rank.world().barrier();
            if (rank.number() == 0) System.out.println(name);
        }
        if (rank.number() == 0) System.out.println(rank.transports());
        MPI.Finalize();
    }
}
