package io.mpit.core.collective;

import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import io.mpit.core.group.Group;
import org.jspecify.annotations.Nullable;

/** The groups of a communicator, as teams that a schedule can work in. */
final class Members {
    final Group local;
    final int rank;

    /** Empty in an intracommunicator. */
    final Group remote;

    /** Both groups, in an order that both agree on. */
    final Group all;

    final int rankInAll;

    Members(Group local, int rank, @Nullable Group remote) {
        this.local = local;
        this.rank = rank;
        this.remote = remote == null ? Group.EMPTY : remote;
        if (remote == null) all = local;
        else all = local.worldRank(0) < remote.worldRank(0) ? local.union(remote) : remote.union(local);
        rankInAll = all.rankOf(local.worldRank(rank));
    }

    boolean isInter() {
        return remote.size() > 0;
    }

    /** The number of ranks that this one has blocks for. */
    int peers() {
        return peerGroup().size();
    }

    Group peerGroup() {
        return isInter() ? remote : local;
    }

    void useLocal(Schedule s) {
        s.team(local, rank);
    }

    void useRemote(Schedule s) {
        s.team(remote, Group.ABSENT);
    }

    void usePeers(Schedule s) {
        if (isInter()) useRemote(s);
        else useLocal(s);
    }

    void useAll(Schedule s) {
        s.team(all, rankInAll);
    }

    /** Checks a root. Those in the root's group of an intercommunicator do not know which it is. */
    int worldRankOfRoot(int root) {
        if (root >= 0 && root < peers()) return peerGroup().worldRank(root);
        if (isInter() && root == Collectives.ROOT) return local.worldRank(rank);
        if (isInter() && root == Collectives.PROC_NULL) return Collective.NO_ROOT;
        throw notAPeer(ErrorClass.ROOT, "root", root);
    }

    void checkRank(int peer, String what) {
        if (peer < 0 || peer >= peers()) throw notAPeer(ErrorClass.RANK, what, peer);
    }

    private CommException notAPeer(ErrorClass errorClass, String what, int number) {
        return new CommException(errorClass, what + " " + number + " is not one of " + peers() + " ranks");
    }

    boolean isRoot(int root) {
        return isInter() ? root == Collectives.ROOT : root == rank;
    }

    /** Whether the call is in place, which only an intracommunicator allows. */
    @SuppressWarnings("ReferenceEquality") // IN_PLACE is a marker.
    boolean isInPlace(@Nullable Object buffer) {
        return buffer == Collectives.IN_PLACE && !isInter();
    }

    void requireIntra(String what) {
        if (isInter()) throw new CommException(ErrorClass.COMM, what + " is not defined on an intercommunicator");
    }
}
