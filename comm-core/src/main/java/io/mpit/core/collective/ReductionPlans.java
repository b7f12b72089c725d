package io.mpit.core.collective;

import static io.mpit.core.collective.Buffers.NOWHERE;

import io.mpit.core.data.Datatype;
import io.mpit.core.data.Reduction;
import org.jspecify.annotations.Nullable;

/** Binds the arguments of the collectives that reduce, and plans them. */
final class ReductionPlans {
    private ReductionPlans() {}

    static Collective reduce(
            Collective call,
            Members members,
            @Nullable Object send,
            @Nullable Object receive,
            int count,
            Datatype type,
            Reduction op,
            int root) {
        Schedule s = call.schedule;
        long bytes = count * type.size();
        long in = NOWHERE;
        long out = NOWHERE;
        if (root == Collectives.ROOT) {
            out = s.buffers.output(receive, 0, count, type);
        } else if (members.isRoot(root)) {
            in = bind(s, members, send, count, receive, count, type);
            out = s.receiveBlocks.place(0);
        } else {
            in = s.buffers.input(send, 0, count, type);
        }
        Algorithm algorithm = call.choose(bytes);
        if (call.carries(bytes) == 0) return call;
        if (!members.isInter()) {
            Reductions.reduce(s, algorithm, in, out, bytes, type.size(), op.isCommutative(), root);
        } else if (root == Collectives.ROOT) {
            members.useRemote(s);
            s.receive(0, out, bytes);
        } else {
            long result = reduceToLeader(s, algorithm, in, bytes, type);
            members.useRemote(s);
            if (members.rank == 0) s.send(root, result, bytes);
        }
        s.await();
        return call;
    }

    static Collective allReduce(
            Collective call,
            Members members,
            @Nullable Object send,
            @Nullable Object receive,
            int count,
            Datatype type) {
        Schedule s = call.schedule;
        long in = bind(s, members, send, count, receive, count, type);
        long out = s.receiveBlocks.place(0);
        long bytes = call.carries(count * type.size());
        if (!members.isInter()) {
            AllReductions.build(s, call.choose(bytes), in, out, bytes, type.size());
            return call;
        }
        call.use(Algorithm.AUTO);
        if (bytes == 0) return call;
        swapResults(s, members, in, out, bytes, type);
        Broadcasts.build(s, Algorithm.BINOMIAL, out, bytes, 0);
        return call;
    }

    /** @param counts null if every rank gets {@code count} items */
    static Collective reduceScatter(
            Collective call,
            Members members,
            @Nullable Object send,
            @Nullable Object receive,
            int count,
            int @Nullable [] counts,
            Datatype type) {
        Schedule s = call.schedule;
        long total = counts == null ? (long) count * s.size() : Blocks.total(counts, s.size());
        long in = bind(s, members, send, total, receive, counts == null ? count : counts[s.rank()], type);
        long out = s.receiveBlocks.place(0);
        long bytes = call.carries(total * type.size());
        Algorithm algorithm = members.isInter() ? call.use(Algorithm.BINOMIAL) : call.choose(bytes);
        if (bytes == 0) return call;
        Blocks blocks = counts == null
                ? s.sendBlocks.equal(in, count * type.size())
                : s.sendBlocks.consecutive(in, counts, type.size(), s.size());
        if (members.isInter()) {
            long whole = s.rank() == 0 ? s.scratch(bytes) : NOWHERE;
            swapResults(s, members, in, whole, bytes, type);
            Reductions.scatterLike(s, blocks, whole, out);
        } else {
            Reductions.reduceScatter(s, algorithm, blocks, out, type.size());
        }
        return call;
    }

    static Collective scan(
            Collective call,
            Members members,
            @Nullable Object send,
            @Nullable Object receive,
            int count,
            Datatype type,
            boolean exclusive) {
        members.requireIntra("a scan");
        Schedule s = call.schedule;
        long in = bind(s, members, send, count, receive, exclusive && members.rank == 0 ? 0 : count, type);
        long bytes = call.carries(count * type.size());
        Scans.build(s, call.choose(bytes), in, s.receiveBlocks.place(0), bytes, type.size(), exclusive);
        return call;
    }

    /** Binds both vectors. Returns the input's place, and leaves the output's as the first receive block. */
    @SuppressWarnings("ReferenceEquality") // Buffers are equal by content.
    private static long bind(
            Schedule s,
            Members members,
            @Nullable Object send,
            long inItems,
            @Nullable Object receive,
            long outItems,
            Datatype type) {
        if (members.isInPlace(send) || (send == receive && !members.isInter() && outItems > 0)) {
            long place = s.buffers.output(receive, 0, inItems, type);
            s.receiveBlocks.equal(place, 0);
            return place;
        }
        s.sendBlocks.equal(s.buffers.input(send, 0, inItems, type), inItems * type.size());
        s.receiveBlocks.equal(s.buffers.output(receive, 0, outItems, type), 0);
        s.protectInputs(1);
        return s.sendBlocks.place(0);
    }

    /** Returns where the result is on rank 0. */
    private static long reduceToLeader(Schedule s, Algorithm algorithm, long in, long bytes, Datatype type) {
        long result = s.rank() == 0 ? s.scratch(bytes) : NOWHERE;
        Reductions.reduce(s, algorithm, in, result, bytes, type.size(), false, 0);
        return result;
    }

    /** Each group of an intercommunicator reduces its own input, and its leader gets the other group's result. */
    private static void swapResults(Schedule s, Members members, long in, long out, long bytes, Datatype type) {
        long result = reduceToLeader(s, Algorithm.BINOMIAL, in, bytes, type);
        if (members.rank != 0) return;
        members.useRemote(s);
        s.send(0, result, bytes);
        s.receive(0, out, bytes);
        s.await();
        members.useLocal(s);
    }
}
