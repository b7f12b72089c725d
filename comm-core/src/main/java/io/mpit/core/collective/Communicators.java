package io.mpit.core.collective;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mpit.core.Communicator;
import io.mpit.core.data.Datatype;
import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import io.mpit.core.group.Cartesian;
import io.mpit.core.group.DistributedGraph;
import io.mpit.core.group.Graph;
import io.mpit.core.group.Group;
import io.mpit.core.group.Topology;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Makes communicators from others, with the MPI standard's meanings. Each method is collective over the parent unless
 * it says otherwise, and returns null on a rank that is left out. Ranks are never reordered to suit a topology.
 *
 * <p>One rank chooses the new id without asking the others, so threads may make communicators from different parents at
 * the same time, in any order.
 */
public final class Communicators {
    /** The colour of a rank that wants no communicator, and the rank of one that has no place in a topology. */
    public static final int UNDEFINED = -32766;

    private Communicators() {}

    /** The same groups and topology. */
    public static Communicator dup(Communicator parent) {
        return copy(parent, announce(parent));
    }

    public static Duplication startDup(Communicator parent) {
        long[] words = Charter.propose(parent);
        return new Duplication(
                spread(parent.collectives().forCreation(), words).start(), () -> copy(parent, Charter.read(words, 0)));
    }

    /** Groups the ranks by colour, and orders each group by key. */
    public static @Nullable Communicator split(Communicator parent, int colour, int key) {
        if (colour < 0 && colour != UNDEFINED) {
            throw new CommException(ErrorClass.ARG, "colour " + colour + " is negative, and not UNDEFINED");
        }
        Poll poll = new Poll(parent, colour, key);
        if (colour == UNDEFINED) return null;
        Group group = poll.select(parent.group(), colour);
        Group parentsRemote = parent.remoteGroup();
        if (parentsRemote == null) return poll.charterOf(group.worldRank(0)).found(parent, group, null, null);
        Group remote = poll.select(parentsRemote, colour);
        if (remote.size() == 0) return null;
        return poll.charterOf(Math.min(group.worldRank(0), remote.worldRank(0))).found(parent, group, remote, null);
    }

    /** Groups the ranks by machine. */
    public static @Nullable Communicator splitByNode(Communicator parent, boolean takesPart, int key) {
        Collectives everyone = parent.collectives().forCreation();
        int size = everyone.members.local.size();
        byte[] node = parent.endpoint().nodeOf(ownWorldRank(parent)).getBytes(UTF_8);
        int[] lengths = new int[size];
        everyone.allGather(new int[] {node.length}, 1, Datatype.INT, lengths, 1, Datatype.INT)
                .run();
        int[] starts = Blocks.startsOf(lengths);
        byte[] nodes = new byte[starts[size]];
        everyone.allGatherv(node, node.length, Datatype.BYTE, nodes, lengths, starts, Datatype.BYTE)
                .run();
        int first = 0;
        while (!Arrays.equals(node, 0, node.length, nodes, starts[first], starts[first + 1])) first++;
        return split(parent, takesPart ? first : UNDEFINED, key);
    }

    /** Ranks may give different groups, if those are disjoint and all members of each give the same. */
    public static @Nullable Communicator create(Communicator parent, Group group) {
        requireWithin(parent, group);
        int rank = group.rankOf(ownWorldRank(parent));
        if (rank == Group.ABSENT) return split(parent, UNDEFINED, 0);
        Communicator made = split(parent, parent.isInter() ? 0 : group.worldRank(0), rank);
        if (made != null && !made.group().equals(group)) {
            made.free();
            throw new CommException(ErrorClass.GROUP, "the members of the group did not all give the same group");
        }
        return made;
    }

    /** Collective over the group alone. Calls that run at the same time on one parent need different tags. */
    public static @Nullable Communicator createGroup(Communicator parent, Group group, int tag) {
        parent.collectives().members.requireIntra("createGroup");
        requireWithin(parent, group);
        requireTag(tag);
        if (!group.contains(ownWorldRank(parent))) return null;
        long[] words = Charter.propose(parent);
        spread(parent.collectives().apart(group, tag), words).run();
        return Charter.read(words, 0).found(parent, group, null, null);
    }

    public static @Nullable Communicator createCartesian(Communicator parent, Cartesian grid) {
        return ofFirstRanks(parent, grid.size(), grid);
    }

    public static @Nullable Communicator createGraph(Communicator parent, Graph graph) {
        return ofFirstRanks(parent, graph.size(), graph);
    }

    /** Cuts a grid into smaller ones that keep the chosen dimensions, and returns this rank's. */
    public static Communicator subgrid(Communicator parent, boolean[] keep) {
        if (!(parent.collectives().topology() instanceof Cartesian grid)) {
            throw new CommException(ErrorClass.TOPOLOGY, "the communicator is not a grid");
        }
        Group group = parent.group().include(grid.subgridRanks(parent.rank(), keep));
        return new Poll(parent, 0, 0).charterOf(group.worldRank(0)).found(parent, group, null, grid.subgrid(keep));
    }

    /** The rank that the caller would have in a topology of so many nodes, or {@link #UNDEFINED}. It is not collective. */
    public static int map(Communicator parent, int nodes) {
        parent.collectives().members.requireIntra("a topology");
        if (nodes > parent.size()) {
            throw new CommException(
                    ErrorClass.ARG, "a topology of " + nodes + " nodes does not fit " + parent.size() + " ranks");
        }
        return parent.rank() < nodes ? parent.rank() : UNDEFINED;
    }

    /** Any rank may give any edges: {@code degrees[i]} of the destinations, in turn, belong to {@code sources[i]}. */
    public static Communicator createDistGraph(
            Communicator parent, int[] sources, int[] degrees, int[] destinations, int @Nullable [] weights) {
        parent.collectives().members.requireIntra("a topology");
        return createDistGraphAdjacent(parent, Edges.distribute(parent, sources, degrees, destinations, weights));
    }

    public static Communicator createDistGraphAdjacent(Communicator parent, DistributedGraph own) {
        Members members = parent.collectives().members;
        members.requireIntra("a topology");
        for (int source : own.sources(parent.rank())) members.checkRank(source, "source");
        for (int destination : own.destinations(parent.rank())) members.checkRank(destination, "destination");
        return announce(parent).found(parent, parent.group(), null, own);
    }

    /**
     * Joins two disjoint groups, collectively over each. Their leaders talk through a communicator that has them both.
     *
     * @param peer matters, with the arguments after it, only at the local leader
     */
    public static Communicator createIntercomm(
            Communicator local, int localLeader, @Nullable Communicator peer, int remoteLeader, int tag) {
        return Intercommunicators.create(local, localLeader, peer, remoteLeader, tag);
    }

    /** Makes one group of an intercommunicator's two. The one that passes false comes first. */
    public static Communicator merge(Communicator inter, boolean high) {
        if (!inter.isInter()) throw new CommException(ErrorClass.COMM, "only an intercommunicator can be merged");
        Poll poll = new Poll(inter, 0, high ? 1 : 0);
        Group group = poll.select(inter.collectives().members.all, 0);
        return poll.charterOf(group.worldRank(0)).found(inter, group, null, null);
    }

    static int ownWorldRank(Communicator communicator) {
        return communicator.group().worldRank(communicator.rank());
    }

    static void requireTag(int tag) {
        if (tag < 0) throw new CommException(ErrorClass.TAG, "tag " + tag + " is negative");
    }

    private static @Nullable Communicator ofFirstRanks(Communicator parent, int nodes, Topology topology) {
        int rank = map(parent, nodes);
        Charter charter = announce(parent);
        if (rank == UNDEFINED) return null;
        return charter.found(parent, Group.of(Arrays.copyOf(parent.group().worldRanks(), nodes)), null, topology);
    }

    private static Communicator copy(Communicator parent, Charter charter) {
        return charter.found(
                parent,
                parent.group(),
                parent.remoteGroup(),
                parent.collectives().topology());
    }

    /** Gives all ranks of the parent the charter that its first proposes. */
    private static Charter announce(Communicator parent) {
        long[] words = Charter.propose(parent);
        spread(parent.collectives().forCreation(), words).run();
        return Charter.read(words, 0);
    }

    private static Collective spread(Collectives among, long[] words) {
        return among.bcast(words, words.length, Datatype.LONG, 0);
    }

    private static void requireWithin(Communicator parent, Group group) {
        if (!parent.group().containsAll(group)) {
            throw new CommException(ErrorClass.GROUP, "the group has members that the communicator has not");
        }
    }
}
