package io.mpit.core.collective;

import static io.mpit.core.collective.Collectives.IN_PLACE;
import static io.mpit.core.collective.Collectives.PROC_NULL;
import static io.mpit.core.collective.Collectives.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.core.Communicator;
import io.mpit.core.data.Datatype;
import io.mpit.core.data.Reduction;
import io.mpit.core.group.Group;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * One random collective call on one rank, and what a serial model says it must give. Every rank makes the same call
 * from the same seed, but chooses its own memory and, where the standard allows, its own datatypes.
 */
final class Trial {
    /** The calls that a trial can make. */
    enum Kind {
        BCAST,
        GATHER,
        GATHERV,
        SCATTER,
        SCATTERV,
        ALLGATHER,
        ALLGATHERV,
        ALLTOALL,
        ALLTOALLV,
        ALLTOALLW,
        REDUCE,
        ALLREDUCE,
        REDUCE_SCATTER_BLOCK,
        REDUCE_SCATTER,
        SCAN,
        EXSCAN
    }

    private static final int EVERYONE = -1;

    private final Kind kind;
    private final long seed;
    private final int pairs;
    private final Collectives collectives;
    private final Group local;
    private final Group peers;
    private final boolean isInter;
    private final int rank;
    private final int me;
    private final Random own;
    private final boolean varying;
    private final boolean inPlace;
    private final int rootWorldRank;
    private final int root;
    private final Shape reducedShape;
    private final List<Runnable> checks = new ArrayList<>();

    /** @param pairs of ints in a block; in the v forms, the most */
    Trial(Communicator communicator, Kind kind, int pairs, long seed) {
        this.kind = kind;
        this.seed = seed;
        this.pairs = pairs;
        collectives = communicator.collectives();
        Members members = collectives.members;
        local = members.local;
        isInter = members.isInter();
        peers = isInter ? members.remote : local;
        rank = members.rank;
        me = local.worldRank(rank);
        Random shared = new Random(seed);
        own = new Random(shared.nextLong() + 7919L * me);
        varying = List.of(Kind.GATHERV, Kind.SCATTERV, Kind.ALLGATHERV, Kind.ALLTOALLV, Kind.ALLTOALLW)
                .contains(kind);
        inPlace = shared.nextInt(3) == 0 && !isInter;
        rootWorldRank = members.all.worldRank(shared.nextInt(members.all.size()));
        int inOwnGroup = rootWorldRank == me ? ROOT : PROC_NULL;
        root = peers.contains(rootWorldRank) ? peers.rankOf(rootWorldRank) : inOwnGroup;
        reducedShape = List.of(Shape.INTS, Shape.INTS, Shape.PAIRS, Shape.SPLIT_PAIRS, Shape.SWAPPED_PAIRS)
                .get(shared.nextInt(5));
    }

    Collective plan() {
        return switch (kind) {
            case BCAST -> bcast();
            case GATHER, GATHERV -> gather();
            case SCATTER, SCATTERV -> scatter();
            case ALLGATHER, ALLGATHERV -> allGather();
            case ALLTOALL, ALLTOALLV, ALLTOALLW -> allToAll();
            case REDUCE -> reduce();
            case ALLREDUCE, SCAN, EXSCAN -> reduceEverywhere();
            case REDUCE_SCATTER, REDUCE_SCATTER_BLOCK -> reduceScatter();
        };
    }

    void check() {
        try {
            checks.forEach(Runnable::run);
        } catch (AssertionError e) {
            throw new AssertionError(
                    "%s of %d pairs on rank %d of %d, root %d, in place %b, seed %d"
                            .formatted(kind, pairs, rank, local.size(), root, inPlace, seed),
                    e);
        }
    }

    private Collective bcast() {
        Argument data = one(block(rootWorldRank, EVERYONE));
        Object buffer = me == rootWorldRank ? data.full() : isLeaf() ? data.empty() : null;
        return collectives.bcast(buffer, data.count(), data.type, root);
    }

    private Collective gather() {
        Argument in = one(block(me, rootWorldRank));
        Argument out = each(peer -> block(peer, me));
        boolean stays = inPlace && me == rootWorldRank;
        Object send = stays ? IN_PLACE : isLeaf() ? in.full() : null;
        Object receive = me == rootWorldRank ? out.holding(peer -> stays && peer == rank) : null;
        return varying
                ? collectives.gatherv(send, in.count(), in.type, receive, out.counts, out.displacements, out.type, root)
                : collectives.gather(send, in.count(), in.type, receive, out.count(), out.type, root);
    }

    private Collective scatter() {
        Argument in = each(peer -> block(me, peer));
        Argument out = one(block(rootWorldRank, me));
        Object send = me == rootWorldRank ? in.full() : null;
        Object receive = inPlace && me == rootWorldRank ? IN_PLACE : isLeaf() ? out.empty() : null;
        return varying
                ? collectives.scatterv(send, in.counts, in.displacements, in.type, receive, out.count(), out.type, root)
                : collectives.scatter(send, in.count(), in.type, receive, out.count(), out.type, root);
    }

    private Collective allGather() {
        Argument in = one(block(me, EVERYONE));
        Argument out = each(peer -> block(peer, EVERYONE));
        Object send = inPlace ? IN_PLACE : in.full();
        Object receive = out.holding(peer -> inPlace && peer == rank);
        return varying
                ? collectives.allGatherv(send, in.count(), in.type, receive, out.counts, out.displacements, out.type)
                : collectives.allGather(send, in.count(), in.type, receive, out.count(), out.type);
    }

    private Collective allToAll() {
        Argument in = each(peer -> block(me, peer));
        Argument out = each(peer -> block(peer, me));
        return switch (kind) {
            case ALLTOALL -> collectives.allToAll(in.full(), in.count(), in.type, out.empty(), out.count(), out.type);
            case ALLTOALLV ->
                collectives.allToAllv(
                        in.full(),
                        in.counts,
                        in.displacements,
                        in.type,
                        out.empty(),
                        out.counts,
                        out.displacements,
                        out.type);
            default ->
                collectives.allToAllw(
                        in.full(),
                        in.counts,
                        in.byteDisplacements(),
                        in.types(),
                        out.empty(),
                        out.counts,
                        out.byteDisplacements(),
                        out.types());
        };
    }

    private Collective reduce() {
        if (me == rootWorldRank) {
            Object[] buffers = vectors(pairs, combined(peers.size(), pairs));
            return collectives.reduce(
                    isInter ? null : buffers[0], buffers[1], items(pairs), reducedShape.type, op(), root);
        }
        Object send = isLeaf() ? checked(vector(operand(me, pairs))).full() : null;
        return collectives.reduce(send, null, items(pairs), reducedShape.type, op(), root);
    }

    private Collective reduceEverywhere() {
        int ranks = kind == Kind.ALLREDUCE ? peers.size() : kind == Kind.SCAN ? rank + 1 : rank;
        Object[] buffers = vectors(pairs, combined(ranks, pairs));
        return switch (kind) {
            case ALLREDUCE -> collectives.allReduce(buffers[0], buffers[1], items(pairs), reducedShape.type, op());
            case SCAN -> collectives.scan(buffers[0], buffers[1], items(pairs), reducedShape.type, op());
            default -> collectives.exScan(buffers[0], buffers[1], items(pairs), reducedShape.type, op());
        };
    }

    private Collective reduceScatter() {
        int each = pairs * (isInter ? peers.size() : 1);
        int total = each * local.size();
        int[] shares = new int[local.size()];
        Arrays.fill(shares, each);
        Random shared = new Random(seed + 1);
        for (int i = 1; kind == Kind.REDUCE_SCATTER && i < shares.length; i++) {
            int moved = shared.nextInt(shares[i] + 1);
            shares[i] -= moved;
            shares[shared.nextInt(shares.length)] += moved;
        }
        int first = 2 * Arrays.stream(shares, 0, rank).sum();
        Object[] buffers =
                vectors(total, Arrays.copyOfRange(combined(peers.size(), total), first, first + 2 * shares[rank]));
        int[] counts = Arrays.stream(shares).map(this::items).toArray();
        return kind == Kind.REDUCE_SCATTER
                ? collectives.reduceScatter(buffers[0], buffers[1], counts, reducedShape.type, op())
                : collectives.reduceScatterBlock(buffers[0], buffers[1], items(each), reducedShape.type, op());
    }

    /** The send and receive buffers of a reduction. */
    private Object[] vectors(int inputPairs, int[] expected) {
        Argument in = vector(operand(me, inputPairs));
        if (!inPlace) {
            return new Object[] {checked(in).full(), checked(vector(expected)).empty()};
        }
        checks.add(() -> assertThat(in.read(expected.length)).isEqualTo(expected));
        Object both = in.full();
        return new Object[] {own.nextBoolean() ? IN_PLACE : both, both};
    }

    private int items(int pairCount) {
        return pairCount * reducedShape.itemsPerPair;
    }

    /** A sum for plain ints. Otherwise a pair is the map x -> ax + b, and composing maps is not commutative. */
    private Reduction op() {
        Shape shape = reducedShape;
        if (shape.type == Datatype.INT) return Reduction.SUM;
        return Reduction.of(
                (in, inOut, count, _) -> {
                    for (int i = 0; i < 2 * count; i += 2) {
                        int a = shape.offsetOf(i);
                        int b = shape.offsetOf(i + 1);
                        inOut.putInt(b, in.getInt(b) * inOut.getInt(a) + inOut.getInt(b));
                        inOut.putInt(a, in.getInt(a) * inOut.getInt(a));
                    }
                },
                false);
    }

    /** The serial result over the first so many peers. */
    private int[] combined(int ranks, int pairCount) {
        if (ranks == 0) return new int[0];
        int[] result = operand(peers.worldRank(0), pairCount);
        for (int peer = 1; peer < ranks; peer++) {
            int[] next = operand(peers.worldRank(peer), pairCount);
            boolean sums = reducedShape.type == Datatype.INT;
            for (int i = 0; i < result.length; i += 2) {
                result[i + 1] = (sums ? result[i + 1] : result[i + 1] * next[i]) + next[i + 1];
                result[i] = sums ? result[i] + next[i] : result[i] * next[i];
            }
        }
        return result;
    }

    private int[] operand(int from, int pairCount) {
        return randomFor(from, EVERYONE)
                .ints(2L * pairCount)
                .map(value -> value | 1)
                .toArray();
    }

    private int[] block(int from, int to) {
        Random random = randomFor(from, to);
        return random.ints(2L * (varying ? random.nextInt(pairs + 1) : pairs)).toArray();
    }

    private Random randomFor(int from, int to) {
        return new Random((seed + 1000L * from + to) * 0x9E3779B97F4A7C15L);
    }

    /** Whether this rank sends to the root or receives from it. */
    private boolean isLeaf() {
        return root >= 0;
    }

    private Argument one(int[] block) {
        return checked(new Argument(own, anyShape(), List.of(block), false));
    }

    private Argument each(IntFunction<int[]> blockOfWorldRank) {
        List<int[]> blocks =
                IntStream.of(peers.worldRanks()).mapToObj(blockOfWorldRank).toList();
        return checked(new Argument(own, anyShape(), blocks, varying));
    }

    private Argument vector(int[] values) {
        return new Argument(own, reducedShape, List.of(values), false);
    }

    private Argument checked(Argument argument) {
        checks.add(argument::check);
        return argument;
    }

    private Shape anyShape() {
        return List.of(Shape.values()).get(own.nextInt(Shape.values().length));
    }
}
