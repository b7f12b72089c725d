package io.mpit.core.collective;

import io.mpit.core.Communicator;
import io.mpit.core.data.Datatype;
import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import io.mpit.core.group.Group;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Makes an intercommunicator: the leaders swap their groups, and each tells its own what it has learnt. */
final class Intercommunicators {
    /** A header is a charter and a group's size. A size of 0 says that the leader has failed. */
    private static final int SIZE = Charter.WORDS;

    private static final int HEADER_WORDS = SIZE + 1;

    private Intercommunicators() {}

    static Communicator create(
            Communicator local, int localLeader, @Nullable Communicator peer, int remoteLeader, int tag) {
        local.collectives().members.requireIntra("the local side of an intercommunicator");
        local.collectives().members.checkRank(localLeader, "local leader");
        long[] header = new long[HEADER_WORDS];
        int[] remoteRanks = {};
        CommException failure = null;
        if (local.rank() == localLeader) {
            try {
                remoteRanks = swap(local, leaders(local, peer, remoteLeader, tag), header);
            } catch (CommException e) {
                failure = e;
            }
        }
        Collectives group = local.collectives().forCreation();
        group.bcast(header, HEADER_WORDS, Datatype.LONG, localLeader).run();
        if (failure != null) throw failure;
        if (header[SIZE] == 0) {
            throw new CommException(ErrorClass.OTHER, "the local leader did not reach the remote one");
        }
        remoteRanks = Arrays.copyOf(remoteRanks, (int) header[SIZE]);
        group.bcast(remoteRanks, remoteRanks.length, Datatype.INT, localLeader).run();
        Group remote = Group.of(remoteRanks);
        if (remote.intersection(local.group()).size() > 0) {
            throw new CommException(ErrorClass.GROUP, "the two groups of an intercommunicator must be disjoint");
        }
        return Charter.read(header, 0).found(local, local.group(), remote, null);
    }

    private static Collectives leaders(Communicator local, @Nullable Communicator peer, int remoteLeader, int tag) {
        if (peer == null) throw new CommException(ErrorClass.COMM, "the local leader needs a peer communicator");
        Communicators.requireTag(tag);
        Members members = peer.collectives().members;
        members.checkRank(remoteLeader, "remote leader");
        int own = Communicators.ownWorldRank(local);
        int other = members.peerGroup().worldRank(remoteLeader);
        if (local.group().contains(other)) {
            throw new CommException(ErrorClass.RANK, "the remote leader is in the local group");
        }
        return peer.collectives().apart(Group.of(Math.min(own, other), Math.max(own, other)), tag);
    }

    /** Fills the header with the agreed charter and the other group's size, and returns that group's world ranks. */
    private static int[] swap(Communicator local, Collectives leaders, long[] header) {
        long[] headers = new long[2 * HEADER_WORDS];
        leaders.allGather(
                        Charter.propose(local, local.size()),
                        HEADER_WORDS,
                        Datatype.LONG,
                        headers,
                        HEADER_WORDS,
                        Datatype.LONG)
                .run();
        int[] sizes = {(int) headers[SIZE], (int) headers[HEADER_WORDS + SIZE]};
        int[] starts = Blocks.startsOf(sizes);
        int[] ranks = new int[starts[2]];
        leaders.allGatherv(local.group().worldRanks(), local.size(), Datatype.INT, ranks, sizes, starts, Datatype.INT)
                .run();
        int other = 1 - leaders.members.rank;
        System.arraycopy(headers, 0, header, 0, Charter.WORDS);
        header[SIZE] = sizes[other];
        return Arrays.copyOfRange(ranks, starts[other], starts[other + 1]);
    }
}
