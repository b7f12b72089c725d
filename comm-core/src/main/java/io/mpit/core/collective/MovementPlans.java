package io.mpit.core.collective;

import io.mpit.core.data.Datatype;

/**
 * Plans the collectives that only move data, once their arguments are bound to the schedule's blocks: picks the
 * algorithm, and deals with in-place calls, empty ones and intercommunicators.
 */
final class MovementPlans {
    private MovementPlans() {}

    static Collective barrier(Collective call, Members members) {
        Schedule s = call.schedule;
        members.useAll(s);
        Barriers.build(s, call.choose(0), s.buffers.output(call.tuningWord(), 0, 1, Datatype.LONG));
        return call;
    }

    static Collective bcast(Collective call, Members members, Blocks data, int root) {
        Schedule s = call.schedule;
        long bytes = data.bytes(0);
        Algorithm algorithm = call.choose(bytes);
        if (call.carries(bytes) == 0) return call;
        if (members.isInter()) {
            members.useRemote(s);
            if (root == Collectives.ROOT) {
                s.send(0, data.place(0), bytes);
            } else if (members.rank == 0) {
                s.receive(root, data.place(0), bytes);
            }
            s.await();
            if (root == Collectives.ROOT) return call;
            members.useLocal(s);
        }
        Broadcasts.build(s, algorithm, data.place(0), bytes, members.isInter() ? 0 : root);
        return call;
    }

    /** The root's blocks are all that is bound there in place, or in an intercommunicator. */
    static Collective gather(Collective call, Members members, int root, boolean inPlace, boolean varying) {
        Schedule s = call.schedule;
        Blocks in = s.sendBlocks;
        Blocks out = s.receiveBlocks;
        boolean isRoot = members.isRoot(root);
        long bytes = isRoot ? out.bytes(members.isInter() ? 0 : root) : in.bytes(0);
        Algorithm algorithm = varying || members.isInter() ? call.use(Algorithm.LINEAR) : call.choose(bytes);
        call.carries(isRoot ? out.totalBytes(members.peers()) : bytes);
        members.usePeers(s);
        if (root == Collectives.ROOT) {
            if (varying || bytes > 0) Gathers.receiveFromOthers(s, out);
            s.await();
            return call;
        }
        long own = isRoot ? ownBlock(call, out, root, inPlace) : in.place(0);
        if (varying || bytes > 0) Gathers.build(s, algorithm, own, bytes, out, root);
        return call;
    }

    static Collective scatter(Collective call, Members members, int root, boolean inPlace, boolean varying) {
        Schedule s = call.schedule;
        Blocks in = s.sendBlocks;
        Blocks out = s.receiveBlocks;
        boolean isRoot = members.isRoot(root);
        long bytes = isRoot ? in.bytes(members.isInter() ? 0 : root) : out.bytes(0);
        Algorithm algorithm = varying || members.isInter() ? call.use(Algorithm.LINEAR) : call.choose(bytes);
        call.carries(isRoot ? in.totalBytes(members.peers()) : bytes);
        members.usePeers(s);
        if (root == Collectives.ROOT) {
            if (varying || bytes > 0) Scatters.sendToOthers(s, in);
            s.await();
            return call;
        }
        s.protectInputs(s.size());
        boolean staysPut = isRoot && (inPlace || !call.fits(bytes, out.bytes(0)));
        if (varying || bytes > 0) {
            Scatters.build(s, algorithm, in, staysPut ? in.place(root) : out.place(0), bytes, root);
        }
        return call;
    }

    static Collective allGather(Collective call, Members members, boolean inPlace) {
        Schedule s = call.schedule;
        Blocks out = s.receiveBlocks;
        long total = out.totalBytes(members.peers());
        if (members.isInter()) {
            s.protectInputs(1);
            s.sendBlocks.repeatFirst(members.peers());
            return acrossGroups(call, members, Math.max(total, s.sendBlocks.bytes(0)));
        }
        Algorithm algorithm = call.choose(call.carries(total));
        long own = ownBlock(call, out, members.rank, inPlace);
        if (total > 0) AllGathers.build(s, algorithm, own, out);
        return call;
    }

    /** Where this rank's contribution is, as long as its block of the output. */
    private static long ownBlock(Collective call, Blocks out, int rank, boolean inPlace) {
        Schedule s = call.schedule;
        if (inPlace) return out.place(rank);
        s.protectInputs(1);
        long bytes = s.sendBlocks.bytes(0);
        if (bytes == out.bytes(rank)) return s.sendBlocks.place(0);
        s.copy(s.sendBlocks.place(0), out.place(rank), call.fits(bytes, out.bytes(rank)) ? bytes : out.bytes(rank));
        return out.place(rank);
    }

    static Collective allToAll(Collective call, Members members, boolean inPlace) {
        Schedule s = call.schedule;
        Blocks in = s.sendBlocks;
        Blocks out = s.receiveBlocks;
        int peers = members.peers();
        if (inPlace) s.snapshot(out, peers);
        else s.protectInputs(peers);
        long bytes = Math.max(in.totalBytes(peers), out.totalBytes(peers));
        if (members.isInter()) return acrossGroups(call, members, bytes);
        call.fits(in.bytes(members.rank), out.bytes(members.rank));
        Algorithm algorithm = call.choose(out.bytes(0));
        if (algorithm == Algorithm.BRUCK && (out.isListed() || in.bytes(0) != out.bytes(0))) {
            algorithm = call.use(Tuning.withoutRelays(peers));
        }
        if (call.carries(bytes) > 0) AllToAlls.build(s, algorithm, in, out);
        return call;
    }

    private static Collective acrossGroups(Collective call, Members members, long bytes) {
        Schedule s = call.schedule;
        call.use(Algorithm.DIRECT);
        call.carries(bytes);
        members.useRemote(s);
        Scatters.sendToOthers(s, s.sendBlocks);
        Gathers.receiveFromOthers(s, s.receiveBlocks);
        s.await();
        return call;
    }

    /** @param sameForAll whether one block is bound, to be sent to every neighbour */
    static Collective neighbours(Collective call, Neighbours neighbours, boolean sameForAll) {
        Schedule s = call.schedule;
        int blocks = sameForAll ? 1 : neighbours.destinations.length;
        s.protectInputs(blocks);
        call.use(Algorithm.DIRECT);
        call.carries(Math.max(s.sendBlocks.totalBytes(blocks), s.receiveBlocks.totalBytes(neighbours.sources.length)));
        if (sameForAll) s.sendBlocks.repeatFirst(neighbours.destinations.length);
        AllToAlls.neighbours(s, neighbours, s.sendBlocks, s.receiveBlocks);
        return call;
    }
}
