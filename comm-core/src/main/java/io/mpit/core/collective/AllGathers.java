package io.mpit.core.collective;

import io.mpit.core.group.Group;

/** Schedules for allgather. A rank's own data is as long as its block, and may already be there. */
final class AllGathers {
    private AllGathers() {}

    static void build(Schedule s, Algorithm algorithm, long own, Blocks blocks) {
        switch (algorithm) {
            case RING -> ring(s, own, blocks, Group.ABSENT);
            case BRUCK -> bruck(s, own, blocks);
            default -> direct(s, own, blocks);
        }
    }

    static void direct(Schedule s, long own, Blocks blocks) {
        long bytes = blocks.bytes(s.rank());
        s.sendToOthers(own, bytes);
        Gathers.receiveFromOthers(s, blocks);
        s.copy(own, blocks.place(s.rank()), bytes);
        s.await();
    }

    /** Blocks travel round the ring, but not into the rank {@code complete}, if there is one: it has them all. */
    static void ring(Schedule s, long own, Blocks blocks, int complete) {
        s.copy(own, blocks.place(s.rank()), blocks.bytes(s.rank()));
        for (int round = 0; round < s.size() - 1; round++) {
            int leaving = s.around(-round);
            int arriving = s.around(-round - 1);
            if (s.around(1) != complete) s.send(s.around(1), blocks.place(leaving), blocks.bytes(leaving));
            if (s.rank() != complete) s.receive(s.around(-1), blocks.place(arriving), blocks.bytes(arriving));
            s.await();
        }
    }

    /** Doubles the blocks held in each round, on any number of ranks. They gather in scratch space, own block first. */
    private static void bruck(Schedule s, long own, Blocks blocks) {
        int size = s.size();
        long held = s.scratch(blocks.totalBytes(size));
        s.copy(own, held, blocks.bytes(s.rank()));
        for (int distance = 1; distance < size; distance *= 2) {
            int count = Math.min(distance, size - distance);
            s.send(s.around(-distance), held, bytesOf(s, blocks, 0, count));
            s.receive(s.around(distance), held + bytesOf(s, blocks, 0, distance), bytesOf(s, blocks, distance, count));
            s.await();
        }
        if (!blocks.isListed()) {
            Gathers.unrotate(s, held, blocks.place(0), blocks.bytes(0));
            return;
        }
        for (int i = 0; i < size; i++) {
            s.copy(held, blocks.place(s.around(i)), blocks.bytes(s.around(i)));
            held += blocks.bytes(s.around(i));
        }
    }

    /** The bytes of {@code count} blocks, from the one {@code first} places after this rank's. */
    private static long bytesOf(Schedule s, Blocks blocks, int first, int count) {
        if (!blocks.isListed()) return count * blocks.bytes(0);
        long bytes = 0;
        for (int i = first; i < first + count; i++) bytes += blocks.bytes(s.around(i));
        return bytes;
    }
}
