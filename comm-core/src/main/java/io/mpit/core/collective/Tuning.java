package io.mpit.core.collective;

/**
 * Chooses algorithms. All ranks must choose alike, but a tool changes a cvar on one rank after another. So a
 * communicator goes by a copy of its rank 0's settings, packed in a word that is handed round when the communicator is
 * made and in each blocking barrier.
 *
 * <pre>
 * bits 0-7   comm_collective_direct_limit
 * bits 8-31  comm_collective_short_limit
 * bits 32-   three for each family: 0 for auto, or 1 + the position of the algorithm
 * </pre>
 */
final class Tuning {
    static final int MAX_DIRECT_LIMIT = 255;
    static final int MAX_SHORT_LIMIT = 8 << 20;

    static final int DEFAULT_DIRECT_LIMIT = 8;
    static final int DEFAULT_SHORT_LIMIT = 8 << 10;

    private static final int SHORT_SHIFT = 8;
    private static final int SHORT_MASK = (1 << 24) - 1;
    private static final int FORCED_SHIFT = 32;
    private static final int FORCED_BITS = 3;

    /** What the library's own collectives go by. */
    static final long DEFAULTS = DEFAULT_DIRECT_LIMIT | (long) DEFAULT_SHORT_LIMIT << SHORT_SHIFT;

    /** Sending a block through other ranks pays only if it is this much shorter than a short message. */
    private static final int RELAYED_DIVISOR = 16;

    /** An alltoall keeps a request open for each peer up to this many. */
    private static final int MAX_OPEN_PEERS = 256;

    private Tuning() {}

    /** The settings of this process. */
    static long current() {
        long word = CollectiveVariables.DIRECT_LIMIT.asLong() | CollectiveVariables.SHORT_LIMIT.asLong() << SHORT_SHIFT;
        for (int i = 0; i < CollectiveVariables.FORCED.length; i++) {
            word |= CollectiveVariables.FORCED[i].asLong() << (FORCED_SHIFT + i * FORCED_BITS);
        }
        return word;
    }

    /** @param bytes of the whole vector; for gather, scatter and alltoall, of one block */
    static Algorithm choose(long tuning, Family family, int ranks, long bytes) {
        int forced = (int) (tuning >>> (FORCED_SHIFT + family.index() * FORCED_BITS)) & ((1 << FORCED_BITS) - 1);
        if (forced != 0) return family.algorithms.get(forced - 1);
        long shortLimit = (tuning >>> SHORT_SHIFT) & SHORT_MASK;
        return ranks <= (tuning & MAX_DIRECT_LIMIT)
                ? amongFew(family, bytes <= shortLimit)
                : amongMany(family, ranks, bytes, shortLimit);
    }

    /** One round of messages is quickest, above all when the ranks share cores and each round is a context switch. */
    private static Algorithm amongFew(Family family, boolean isShort) {
        if (!isShort && (family == Family.ALLREDUCE || family == Family.REDUCE)) return Algorithm.REDUCE_SCATTER;
        return family.algorithms.getFirst();
    }

    private static Algorithm amongMany(Family family, int ranks, long bytes, long shortLimit) {
        boolean isShort = bytes <= shortLimit;
        boolean blocksAreShort = bytes <= shortLimit * ranks;
        boolean isRelayed = bytes <= shortLimit / RELAYED_DIVISOR;
        return switch (family) {
            case BARRIER -> Algorithm.DISSEMINATION;
            case BCAST -> blocksAreShort ? Algorithm.BINOMIAL : Algorithm.SCATTER_ALLGATHER;
            case GATHER, SCATTER -> isRelayed ? Algorithm.BINOMIAL : Algorithm.LINEAR;
            case ALLGATHER -> blocksAreShort ? Algorithm.BRUCK : Algorithm.RING;
            case ALLTOALL -> isRelayed ? Algorithm.BRUCK : withoutRelays(ranks);
            case REDUCE -> blocksAreShort ? Algorithm.BINOMIAL : Algorithm.REDUCE_SCATTER;
            case ALLREDUCE -> isShort ? Algorithm.RECURSIVE_DOUBLING : Algorithm.RECURSIVE_HALVING;
            case REDUCE_SCATTER -> isShort ? Algorithm.BINOMIAL : Algorithm.DIRECT;
            case SCAN -> Algorithm.RECURSIVE_DOUBLING;
            case NEIGHBOR -> Algorithm.DIRECT;
        };
    }

    /** The alltoall for blocks that are long, or whose sizes only their two ends know. */
    static Algorithm withoutRelays(int ranks) {
        return ranks <= MAX_OPEN_PEERS ? Algorithm.DIRECT : Algorithm.PAIRWISE;
    }
}
