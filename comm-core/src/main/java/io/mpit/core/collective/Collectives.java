package io.mpit.core.collective;

import io.mpit.core.Communicator;
import io.mpit.core.Operation;
import io.mpit.core.data.Datatype;
import io.mpit.core.data.Reduction;
import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import io.mpit.core.group.Group;
import io.mpit.core.group.Topology;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The collectives of one communicator, with the MPI standard's meanings. Each method checks its arguments and returns
 * a plan, which the caller at once either runs or starts:
 *
 * <pre>{@code
 * world.collectives().allReduce(mine, sums, 3, Datatype.DOUBLE, Reduction.SUM).run();
 * Request pending = world.collectives().barrier().start();
 * }</pre>
 *
 * <p>A buffer is anything that {@link io.mpit.core.data.Payload} takes, and the two of a call may overlap. Arguments
 * that the standard ignores on a rank may be null there, bar the datatypes. Displacements are in extents.
 */
public final class Collectives {
    /** Stands for a buffer where C has {@code MPI_IN_PLACE}. */
    public static final Object IN_PLACE = new Object();

    /** On an intercommunicator, the root that the root itself passes. */
    public static final int ROOT = -4;

    /** On an intercommunicator, the root that the rest of the root's group passes. */
    public static final int PROC_NULL = Topology.NO_RANK;

    /** Values of {@link #purpose} besides the tag of a call that only some ranks make. */
    private static final int PROGRAMS = -1;

    private static final int CREATION = -2;

    /** Stands for the root in the families that have none. */
    private static final int UNROOTED = 0;

    final Context context;
    final Members members;
    private final int purpose;

    /** For {@link Communicator}, which makes its own. */
    public Collectives(Communicator communicator) {
        this(
                new Context(communicator),
                new Members(communicator.group(), communicator.rank(), communicator.remoteGroup()),
                PROGRAMS);
    }

    private Collectives(Context context, Members members, int purpose) {
        this.context = context;
        this.members = members;
        this.purpose = purpose;
    }

    public @Nullable Topology topology() {
        return context.neighbours == null ? null : context.neighbours.topology;
    }

    public Collective barrier() {
        Collective call = recall(
                Operation.BARRIER, Family.BARRIER, null, 0, Datatype.BYTE, null, 0, Datatype.BYTE, null, UNROOTED);
        return call.isPlanned() ? call : MovementPlans.barrier(call, members);
    }

    public Collective bcast(@Nullable Object buffer, int count, Datatype type, int root) {
        Collective call = recall(Operation.BCAST, Family.BCAST, buffer, count, type, buffer, count, type, null, root);
        if (call.isPlanned()) return call;
        if (root == PROC_NULL) return call.idle();
        Blocks data = members.isRoot(root) ? call.inputs() : call.outputs();
        return MovementPlans.bcast(call, members, data.bindEqual(buffer, count, type, 1), root);
    }

    public Collective gather(
            @Nullable Object send,
            int sendCount,
            Datatype sendType,
            @Nullable Object receive,
            int receiveCount,
            Datatype receiveType,
            int root) {
        Collective call = recall(
                Operation.GATHER,
                Family.GATHER,
                send,
                sendCount,
                sendType,
                receive,
                receiveCount,
                receiveType,
                null,
                root);
        if (call.isPlanned()) return call;
        if (root == PROC_NULL) return call.idle();
        boolean inPlace = members.isRoot(root) && members.isInPlace(send);
        if (!inPlace && root != ROOT) call.inputs().bindEqual(send, sendCount, sendType, 1);
        if (members.isRoot(root)) call.outputs().bindEqual(receive, receiveCount, receiveType, members.peers());
        return MovementPlans.gather(call, members, root, inPlace, false);
    }

    public Collective gatherv(
            @Nullable Object send,
            int sendCount,
            Datatype sendType,
            @Nullable Object receive,
            int @Nullable [] receiveCounts,
            int @Nullable [] receiveDisplacements,
            Datatype receiveType,
            int root) {
        Collective call = take(Operation.GATHER, Family.GATHER, root);
        if (root == PROC_NULL) return call.idle();
        boolean inPlace = members.isRoot(root) && members.isInPlace(send);
        if (!inPlace && root != ROOT) call.inputs().bindEqual(send, sendCount, sendType, 1);
        if (members.isRoot(root)) {
            call.outputs().bindVarying(receive, receiveCounts, receiveDisplacements, receiveType, members.peers());
        }
        return MovementPlans.gather(call, members, root, inPlace, true);
    }

    public Collective scatter(
            @Nullable Object send,
            int sendCount,
            Datatype sendType,
            @Nullable Object receive,
            int receiveCount,
            Datatype receiveType,
            int root) {
        Collective call = recall(
                Operation.SCATTER,
                Family.SCATTER,
                send,
                sendCount,
                sendType,
                receive,
                receiveCount,
                receiveType,
                null,
                root);
        if (call.isPlanned()) return call;
        if (root == PROC_NULL) return call.idle();
        boolean inPlace = members.isRoot(root) && members.isInPlace(receive);
        if (members.isRoot(root)) call.inputs().bindEqual(send, sendCount, sendType, members.peers());
        if (!inPlace && root != ROOT) call.outputs().bindEqual(receive, receiveCount, receiveType, 1);
        return MovementPlans.scatter(call, members, root, inPlace, false);
    }

    public Collective scatterv(
            @Nullable Object send,
            int @Nullable [] sendCounts,
            int @Nullable [] sendDisplacements,
            Datatype sendType,
            @Nullable Object receive,
            int receiveCount,
            Datatype receiveType,
            int root) {
        Collective call = take(Operation.SCATTER, Family.SCATTER, root);
        if (root == PROC_NULL) return call.idle();
        boolean inPlace = members.isRoot(root) && members.isInPlace(receive);
        if (members.isRoot(root)) {
            call.inputs().bindVarying(send, sendCounts, sendDisplacements, sendType, members.peers());
        }
        if (!inPlace && root != ROOT) call.outputs().bindEqual(receive, receiveCount, receiveType, 1);
        return MovementPlans.scatter(call, members, root, inPlace, true);
    }

    public Collective allGather(
            @Nullable Object send,
            int sendCount,
            Datatype sendType,
            @Nullable Object receive,
            int receiveCount,
            Datatype receiveType) {
        Collective call = recall(
                Operation.ALLGATHER,
                Family.ALLGATHER,
                send,
                sendCount,
                sendType,
                receive,
                receiveCount,
                receiveType,
                null,
                UNROOTED);
        if (call.isPlanned()) return call;
        if (!members.isInPlace(send)) call.inputs().bindEqual(send, sendCount, sendType, 1);
        call.outputs().bindEqual(receive, receiveCount, receiveType, members.peers());
        return MovementPlans.allGather(call, members, members.isInPlace(send));
    }

    public Collective allGatherv(
            @Nullable Object send,
            int sendCount,
            Datatype sendType,
            @Nullable Object receive,
            int @Nullable [] receiveCounts,
            int @Nullable [] receiveDisplacements,
            Datatype receiveType) {
        Collective call = take(Operation.ALLGATHER, Family.ALLGATHER);
        if (!members.isInPlace(send)) call.inputs().bindEqual(send, sendCount, sendType, 1);
        call.outputs().bindVarying(receive, receiveCounts, receiveDisplacements, receiveType, members.peers());
        return MovementPlans.allGather(call, members, members.isInPlace(send));
    }

    public Collective allToAll(
            @Nullable Object send,
            int sendCount,
            Datatype sendType,
            @Nullable Object receive,
            int receiveCount,
            Datatype receiveType) {
        Collective call = recall(
                Operation.ALLTOALL,
                Family.ALLTOALL,
                send,
                sendCount,
                sendType,
                receive,
                receiveCount,
                receiveType,
                null,
                UNROOTED);
        if (call.isPlanned()) return call;
        if (!members.isInPlace(send)) call.inputs().bindEqual(send, sendCount, sendType, members.peers());
        call.outputs().bindEqual(receive, receiveCount, receiveType, members.peers());
        return MovementPlans.allToAll(call, members, members.isInPlace(send));
    }

    public Collective allToAllv(
            @Nullable Object send,
            int @Nullable [] sendCounts,
            int @Nullable [] sendDisplacements,
            Datatype sendType,
            @Nullable Object receive,
            int @Nullable [] receiveCounts,
            int @Nullable [] receiveDisplacements,
            Datatype receiveType) {
        Collective call = take(Operation.ALLTOALL, Family.ALLTOALL);
        if (!members.isInPlace(send)) {
            call.inputs().bindVarying(send, sendCounts, sendDisplacements, sendType, members.peers());
        }
        call.outputs().bindVarying(receive, receiveCounts, receiveDisplacements, receiveType, members.peers());
        return MovementPlans.allToAll(call, members, members.isInPlace(send));
    }

    /** Its displacements are in bytes. */
    public Collective allToAllw(
            @Nullable Object send,
            int @Nullable [] sendCounts,
            int @Nullable [] sendDisplacements,
            Datatype @Nullable [] sendTypes,
            @Nullable Object receive,
            int @Nullable [] receiveCounts,
            int @Nullable [] receiveDisplacements,
            Datatype @Nullable [] receiveTypes) {
        Collective call = take(Operation.ALLTOALL, Family.ALLTOALL);
        if (!members.isInPlace(send)) {
            call.inputs().bindTyped(send, sendCounts, sendDisplacements, sendTypes, members.peers());
        }
        call.outputs().bindTyped(receive, receiveCounts, receiveDisplacements, receiveTypes, members.peers());
        return MovementPlans.allToAll(call, members, members.isInPlace(send));
    }

    public Collective neighborAllGather(
            @Nullable Object send,
            int sendCount,
            Datatype sendType,
            @Nullable Object receive,
            int receiveCount,
            Datatype receiveType) {
        Neighbours around = requireNeighbours();
        Collective call = recall(
                Operation.NEIGHBOR_ALLGATHER,
                Family.NEIGHBOR,
                send,
                sendCount,
                sendType,
                receive,
                receiveCount,
                receiveType,
                null,
                UNROOTED);
        if (call.isPlanned()) return call;
        call.inputs().bindEqual(send, sendCount, sendType, 1);
        call.outputs().bindEqual(receive, receiveCount, receiveType, around.sources.length);
        return MovementPlans.neighbours(call, around, true);
    }

    public Collective neighborAllGatherv(
            @Nullable Object send,
            int sendCount,
            Datatype sendType,
            @Nullable Object receive,
            int @Nullable [] receiveCounts,
            int @Nullable [] receiveDisplacements,
            Datatype receiveType) {
        Neighbours around = requireNeighbours();
        Collective call = take(Operation.NEIGHBOR_ALLGATHER, Family.NEIGHBOR);
        call.inputs().bindEqual(send, sendCount, sendType, 1);
        call.outputs().bindVarying(receive, receiveCounts, receiveDisplacements, receiveType, around.sources.length);
        return MovementPlans.neighbours(call, around, true);
    }

    public Collective neighborAllToAll(
            @Nullable Object send,
            int sendCount,
            Datatype sendType,
            @Nullable Object receive,
            int receiveCount,
            Datatype receiveType) {
        Neighbours around = requireNeighbours();
        Collective call = recall(
                Operation.NEIGHBOR_ALLTOALL,
                Family.NEIGHBOR,
                send,
                sendCount,
                sendType,
                receive,
                receiveCount,
                receiveType,
                null,
                UNROOTED);
        if (call.isPlanned()) return call;
        call.inputs().bindEqual(send, sendCount, sendType, around.destinations.length);
        call.outputs().bindEqual(receive, receiveCount, receiveType, around.sources.length);
        return MovementPlans.neighbours(call, around, false);
    }

    public Collective neighborAllToAllv(
            @Nullable Object send,
            int @Nullable [] sendCounts,
            int @Nullable [] sendDisplacements,
            Datatype sendType,
            @Nullable Object receive,
            int @Nullable [] receiveCounts,
            int @Nullable [] receiveDisplacements,
            Datatype receiveType) {
        Neighbours around = requireNeighbours();
        Collective call = take(Operation.NEIGHBOR_ALLTOALL, Family.NEIGHBOR);
        call.inputs().bindVarying(send, sendCounts, sendDisplacements, sendType, around.destinations.length);
        call.outputs().bindVarying(receive, receiveCounts, receiveDisplacements, receiveType, around.sources.length);
        return MovementPlans.neighbours(call, around, false);
    }

    public Collective reduce(
            @Nullable Object send, @Nullable Object receive, int count, Datatype type, Reduction op, int root) {
        Collective call = recall(Operation.REDUCE, Family.REDUCE, send, count, type, receive, count, type, op, root);
        if (call.isPlanned()) return call;
        if (root == PROC_NULL) return call.idle();
        return ReductionPlans.reduce(call.reducing(op, type), members, send, receive, count, type, op, root);
    }

    public Collective allReduce(
            @Nullable Object send, @Nullable Object receive, int count, Datatype type, Reduction op) {
        Collective call =
                recall(Operation.ALLREDUCE, Family.ALLREDUCE, send, count, type, receive, count, type, op, UNROOTED);
        if (call.isPlanned()) return call;
        return ReductionPlans.allReduce(call.reducing(op, type), members, send, receive, count, type);
    }

    public Collective reduceScatterBlock(
            @Nullable Object send, @Nullable Object receive, int count, Datatype type, Reduction op) {
        Collective call = recall(
                Operation.REDUCE_SCATTER, Family.REDUCE_SCATTER, send, count, type, receive, count, type, op, UNROOTED);
        if (call.isPlanned()) return call;
        return ReductionPlans.reduceScatter(call.reducing(op, type), members, send, receive, count, null, type);
    }

    public Collective reduceScatter(
            @Nullable Object send, @Nullable Object receive, int[] counts, Datatype type, Reduction op) {
        Collective call = take(Operation.REDUCE_SCATTER, Family.REDUCE_SCATTER).reducing(op, type);
        return ReductionPlans.reduceScatter(call, members, send, receive, 0, Objects.requireNonNull(counts), type);
    }

    public Collective scan(@Nullable Object send, @Nullable Object receive, int count, Datatype type, Reduction op) {
        Collective call = recall(Operation.SCAN, Family.SCAN, send, count, type, receive, count, type, op, UNROOTED);
        if (call.isPlanned()) return call;
        return ReductionPlans.scan(call.reducing(op, type), members, send, receive, count, type, false);
    }

    /** Rank 0's output is left as it is. */
    public Collective exScan(@Nullable Object send, @Nullable Object receive, int count, Datatype type, Reduction op) {
        Collective call = recall(Operation.EXSCAN, Family.SCAN, send, count, type, receive, count, type, op, UNROOTED);
        if (call.isPlanned()) return call;
        return ReductionPlans.scan(call.reducing(op, type), members, send, receive, count, type, true);
    }

    /** The collectives with which communicators are made. They span both groups, and no family's variables count them. */
    Collectives forCreation() {
        return new Collectives(context, new Members(members.all, members.rankInAll, null), CREATION);
    }

    /** As {@link #forCreation}, but among some of the ranks, and outside the order in which all make their calls. */
    Collectives apart(Group some, int tag) {
        return new Collectives(
                context, new Members(some, some.rankOf(members.local.worldRank(members.rank)), null), tag);
    }

    boolean isPrograms() {
        return purpose == PROGRAMS;
    }

    boolean isInSequence() {
        return purpose < 0;
    }

    int nextTag(Operation operation) {
        return isInSequence() ? context.nextTag(operation) : Context.tagApart(purpose);
    }

    long tuning() {
        return isPrograms() ? context.tuning : Tuning.DEFAULTS;
    }

    /** The plan of an earlier call with like arguments, if that is still kept, or else a new one to fill. */
    private Collective recall(
            Operation operation,
            Family family,
            @Nullable Object send,
            int sendCount,
            Datatype sendType,
            @Nullable Object receive,
            int receiveCount,
            Datatype receiveType,
            @Nullable Reduction op,
            int root) {
        if (!isPrograms()) return take(operation, family, root);
        int hash = ((context.hash + family.index()) * 31 + sendCount + receiveCount) * 31 + root;
        Collective call = Spares.take(context).kept(op == null ? hash : hash + op.hashCode());
        boolean repeats =
                call.arguments.repeat(send, sendCount, sendType, receive, receiveCount, receiveType, op, root);
        return repeats && call.resume(this, operation, send, receive) ? call : reset(call, operation, family, root);
    }

    private Collective take(Operation operation, Family family) {
        return take(operation, family, UNROOTED);
    }

    private Collective take(Operation operation, Family family, int root) {
        return reset(Spares.take(context).single(), operation, family, root);
    }

    private Collective reset(Collective call, Operation operation, Family family, int root) {
        call.reset(this, isPrograms() ? operation : Operation.COMM_CREATE, family);
        if (isPrograms() && family.isRooted()) call.rootedAt(members.worldRankOfRoot(root));
        return call;
    }

    private Neighbours requireNeighbours() {
        if (context.neighbours == null) {
            throw new CommException(ErrorClass.TOPOLOGY, "the communicator has no topology");
        }
        return context.neighbours;
    }
}
