package io.mpit.core.collective;

import io.mpit.core.group.Topology;

/** Schedules in which each rank has a block for each of its peers. */
final class AllToAlls {
    private AllToAlls() {}

    /** Bruck's algorithm needs equal blocks. */
    static void build(Schedule s, Algorithm algorithm, Blocks in, Blocks out) {
        if (algorithm == Algorithm.BRUCK) bruck(s, in.place(0), out.place(0), in.bytes(0));
        else exchange(s, in, out, algorithm == Algorithm.PAIRWISE ? 1 : s.size());
    }

    /** Talks to {@code window} peers at a time. Empty blocks are not sent, so a sparse exchange costs little. */
    private static void exchange(Schedule s, Blocks in, Blocks out, int window) {
        for (int first = 1; first < s.size(); first += window) {
            s.await();
            int end = Math.min(first + window, s.size());
            for (int i = first; i < end; i++) {
                int peer = s.around(i);
                if (in.bytes(peer) > 0) s.send(peer, in.place(peer), in.bytes(peer));
            }
            for (int i = first; i < end; i++) {
                int peer = s.around(-i);
                if (out.bytes(peer) > 0) s.receive(peer, out.place(peer), out.bytes(peer));
            }
        }
        s.copy(in.place(s.rank()), out.place(s.rank()), Math.min(in.bytes(s.rank()), out.bytes(s.rank())));
        s.await();
    }

    /** A block that must travel a distance makes one hop for each bit of it, in company with others. */
    private static void bruck(Schedule s, long in, long out, long bytes) {
        int size = s.size();
        long byDistance = s.scratch(size * bytes);
        long leaving = s.scratch(size / 2 * bytes);
        long arriving = s.scratch(size / 2 * bytes);
        Scatters.rotate(s, in, byDistance, bytes);
        for (int hop = 1; hop < size; hop *= 2) {
            long length = 0;
            for (int first = hop; first < size; first += 2 * hop) {
                long run = Math.min(hop, size - first) * bytes;
                s.copy(byDistance + first * bytes, leaving + length, run);
                length += run;
            }
            s.send(s.around(hop), leaving, length);
            s.receive(s.around(-hop), arriving, length);
            s.await();
            for (int first = hop; first < size; first += 2 * hop) {
                s.copy(
                        arriving + (first - hop) / 2 * bytes,
                        byDistance + first * bytes,
                        Math.min(hop, size - first) * bytes);
            }
        }
        for (int i = 0; i < size; i++) s.copy(byDistance + i * bytes, out + s.around(-i) * bytes, bytes);
    }

    static void neighbours(Schedule s, Neighbours neighbours, Blocks in, Blocks out) {
        int[] destinations = neighbours.destinations;
        for (int i = 0; i < destinations.length; i++) {
            if (destinations[i] != Topology.NO_RANK) s.send(destinations[i], in.place(i), in.bytes(i));
        }
        int[] sources = neighbours.sources;
        for (int i = 0; i < sources.length; i++) {
            // In a grid, what a rank sends down arrives from above. That matters when both neighbours are one rank.
            int block = neighbours.isGrid ? i ^ 1 : i;
            if (sources[block] != Topology.NO_RANK) s.receive(sources[block], out.place(block), out.bytes(block));
        }
        s.await();
    }
}
