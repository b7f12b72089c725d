package mpi;

import io.mpit.Bindable;
import io.mpit.ErrorCode;
import io.mpit.MpitException;
import io.mpit.MpitObject;
import io.mpit.core.Communicator;
import io.mpit.core.Hint;
import io.mpit.core.collective.Communicators;
import io.mpit.core.error.CommException;
import io.mpit.core.group.Cartesian;
import io.mpit.core.group.DistributedGraph;
import io.mpit.core.group.Graph;
import io.mpit.core.group.Topology;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A group of ranks with a space of its own for their messages. Any number of threads may use it at once.
 *
 * <p>A buffer is a one-dimensional primitive array or a {@link java.nio.Buffer}, on the heap or direct. Data starts at
 * index 0 and may run to the capacity: position, limit and byte order are neither read nor changed. {@link
 * MPI#slice(int[], int) MPI.slice} starts elsewhere. A count is in items of the datatype, and is checked against the
 * buffer's size.
 *
 * <p>An error goes to the communicator's {@link Errhandler}, which by default ends the job.
 */
public class Comm extends NonBlockingCollectives implements Freeable, Cloneable, Bindable {
    /** For {@link Intracomm#splitType}: the ranks that can share memory. */
    public static final int TYPE_SHARED = 0;

    private @Nullable Attributes attributes;
    private @Nullable Request creation;

    Comm() {}

    /** Makes a communicator of the core from another, or none if this rank is left out. */
    interface Derivation {
        @Nullable
        Communicator from(Communicator parent) throws MPIException;
    }

    /** On an intercommunicator, the size of the local group. */
    public final int getSize() throws MPIException {
        return core().size();
    }

    public final int getRank() throws MPIException {
        return core().rank();
    }

    public final Group getGroup() throws MPIException {
        return new Group(core().group());
    }

    public final boolean isInter() throws MPIException {
        return core().isInter();
    }

    /** Whether this stands for no communicator: it was freed, or the call that made it left this rank out. */
    public final boolean isNull() {
        return isUnbound() && !isPredefined();
    }

    /** {@link MPI#CART}, {@link MPI#GRAPH}, {@link MPI#DIST_GRAPH} or {@link MPI#UNDEFINED}. */
    public final int getTopology() throws MPIException {
        Topology topology = core().collectives().topology();
        if (topology instanceof Cartesian) return MPI.CART;
        if (topology instanceof Graph) return MPI.GRAPH;
        return topology instanceof DistributedGraph ? MPI.DIST_GRAPH : MPI.UNDEFINED;
    }

    /**
     * {@link MPI#IDENT} for the same communicator, {@link MPI#CONGRUENT} for the same ranks in the same order, {@link
     * MPI#SIMILAR} in another order, or {@link MPI#UNEQUAL}.
     */
    public static int compare(Comm comm1, Comm comm2) throws MPIException {
        Communicator first = comm1.core();
        Communicator second = comm2.core();
        if (first.id() == second.id()) return MPI.IDENT;
        int local = Group.compare(new Group(first.group()), new Group(second.group()));
        int remote = Group.compare(remoteOrEmpty(first), remoteOrEmpty(second));
        // The constants rise as likeness falls.
        return Math.max(MPI.CONGRUENT, Math.max(local, remote));
    }

    /** A communicator with the same ranks, topology, attributes and hints, whose messages are apart. Collective. */
    public Comm dup() throws MPIException {
        return dupInto(new Comm());
    }

    /** As {@link #dup}, but returns at once. The result can be used when its {@link #getRequest} has completed. */
    public Comm iDup() throws MPIException {
        return startDupInto(new Comm());
    }

    /** As {@link #dup}, with these hints in place of this communicator's. */
    public Comm dupWithInfo(@Nullable Info info) throws MPIException {
        return dupInto(new Comm(), info);
    }

    /** As {@link #dup}, but a failure is unchecked. */
    @Override
    public Comm clone() {
        try {
            return dup();
        } catch (MPIException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    /** The request of the {@link #iDup} that made this communicator, or null if none did. */
    public final @Nullable Request getRequest() {
        return creation;
    }

    /**
     * Joins two groups that each call this on their own {@code localComm}. The leaders meet on this communicator, in
     * which {@code remoteLeader} is a rank; on other ranks it may be a null one.
     */
    public final Intercomm createIntercomm(Comm localComm, int localLeader, int remoteLeader, int tag)
            throws MPIException {
        Communicator peer = localComm.getRank() == localLeader ? core() : null;
        return localComm.derive(
                new Intercomm(), local -> Communicators.createIntercomm(local, localLeader, peer, remoteLeader, tag));
    }

    /** Operations that are under way still finish. */
    @Override
    public final void free() throws MPIException {
        try {
            core().free();
        } catch (CommException e) {
            throw raise(e);
        }
        bind(null);
        attributes = null;
    }

    /** As {@link #free}, once every rank has come this far. */
    public final void disconnect() throws MPIException {
        if (!isPredefined()) barrier();
        free();
    }

    /** Ends every rank of the job, whose exit status is {@code errorcode}. */
    public final void abort(int errorcode) throws MPIException {
        Library.check();
        Errors.abort(errorcode);
    }

    /** Changes the {@code mpi_assert_} hints that the info names. Other keys are ignored. */
    public final void setInfo(@Nullable Info info) throws MPIException {
        Communicator core = core();
        CommHints.apply(parseHints(info), core);
    }

    /** The value of every hint. */
    public final Info getInfo() throws MPIException {
        return new Info(CommHints.describe(core()));
    }

    /** Tools show the communicator under this name. */
    public final void setName(String name) throws MPIException {
        core().setName(Attributes.shorten(name));
    }

    public final String getName() throws MPIException {
        return core().name();
    }

    /** Communicators made from this one inherit the handler. */
    public final void setErrhandler(Errhandler handler) throws MPIException {
        core();
        errhandler = Objects.requireNonNull(handler, "handler");
    }

    public final Errhandler getErrhandler() throws MPIException {
        core();
        return errhandler;
    }

    /** Ends the job, unless the handler is {@link MPI#ERRORS_RETURN}. */
    public final void callErrhandler(int errorCode) throws MPIException {
        if (getErrhandler().endsJob) throw raise(errorCode, "the program called the error handler");
    }

    public static int createKeyval() throws MPIException {
        return Attributes.createKey(Comm.class);
    }

    public static void freeKeyval(int keyval) throws MPIException {
        Attributes.freeKey(Comm.class, keyval);
    }

    /** Keeps a serialised snapshot of the value. */
    public final void setAttr(int keyval, @Nullable Object value) throws MPIException {
        attributes().set(keyval, value, errhandler);
    }

    /** A fresh copy of the value, or null if none is set. */
    public final @Nullable Object getAttr(int keyval) throws MPIException {
        return attributes().get(keyval, errhandler);
    }

    public final void deleteAttr(int keyval) throws MPIException {
        attributes().delete(keyval, errhandler);
    }

    /** Copies items into {@code outbuf} at byte {@code position}, without gaps, and returns the next position. */
    public final int pack(@Nullable Object inbuf, int incount, Datatype type, byte[] outbuf, int position)
            throws MPIException {
        core();
        try {
            return Packing.pack(inbuf, incount, type, outbuf, position);
        } catch (CommException e) {
            throw raise(e);
        }
    }

    /** The reverse of {@link #pack}. */
    public final int unpack(byte[] inbuf, int position, @Nullable Object outbuf, int outcount, Datatype type)
            throws MPIException {
        core();
        try {
            return Packing.unpack(inbuf, position, outbuf, outcount, type);
        } catch (CommException e) {
            throw raise(e);
        }
    }

    /** The bytes that {@link #pack} makes of so many items. */
    public final int packSize(int incount, Datatype type) throws MPIException {
        core();
        try {
            return Packing.size(incount, type.usable().size());
        } catch (CommException e) {
            throw raise(e);
        }
    }

    /** Computes {@code inOutBuf[i] = inBuf[i] op inOutBuf[i]} in this process. */
    public static void reduceLocal(@Nullable Object inBuf, @Nullable Object inOutBuf, int count, Datatype type, Op op)
            throws MPIException {
        Library.check();
        try {
            op.on(type).reduceLocal(inBuf, inOutBuf, count, type.committed());
        } catch (CommException e) {
            throw Errors.raise(e);
        }
    }

    /** Lets a tool bind a variable to this communicator. */
    @Override
    public final MpitObject mpitObject() {
        Communicator core = coreIfAny();
        if (core != null) return core.mpitObject();
        throw new MpitException(
                ErrorCode.INVALID_HANDLE,
                isPredefined() ? "the communicator does not exist before MPI.Init" : "the communicator is null");
    }

    /** Binds {@code made} to a new communicator, or leaves it null. */
    final <C extends Comm> C derive(C made, Derivation derivation) throws MPIException {
        try {
            made.bind(derivation.from(core()));
        } catch (CommException e) {
            throw raise(e);
        }
        made.errhandler = errhandler;
        return made;
    }

    final <C extends Comm> C dupInto(C made) throws MPIException {
        return dupInto(made, CommHints.inForce(core()));
    }

    final <C extends Comm> C dupInto(C made, @Nullable Info info) throws MPIException {
        core();
        return dupInto(made, parseHints(info));
    }

    final <C extends Comm> C startDupInto(C made) throws MPIException {
        Comm copy = made;
        Map<Hint, Boolean> hints = CommHints.inForce(core());
        copy.attributes = attributes().copy();
        try {
            var pending = Communicators.startDup(core());
            copy.creation = new Request(this, pending.request());
            copy.promise(() -> {
                if (!pending.request().isDone() || pending.request().failure() != null) return null;
                CommHints.apply(hints, pending.communicator());
                return pending.communicator();
            });
        } catch (CommException e) {
            throw raise(e);
        }
        copy.errhandler = errhandler;
        return made;
    }

    final <T extends Topology> T topology(Class<T> kind, String description) throws MPIException {
        Topology topology = core().collectives().topology();
        if (!kind.isInstance(topology)) throw raise(MPI.ERR_TOPOLOGY, "the communicator is not " + description);
        return kind.cast(topology);
    }

    private <C extends Comm> C dupInto(C made, Map<Hint, Boolean> hints) throws MPIException {
        Comm copy = derive(made, Communicators::dup);
        copy.attributes = attributes().copy();
        CommHints.apply(hints, copy.core());
        return made;
    }

    private Map<Hint, Boolean> parseHints(@Nullable Info info) throws MPIException {
        try {
            return CommHints.parse(Info.hints(info));
        } catch (CommException e) {
            throw raise(e);
        }
    }

    @SuppressWarnings("ReferenceEquality") // A communicator is a handle.
    private synchronized Attributes attributes() throws MPIException {
        core();
        if (attributes == null) attributes = new Attributes(Comm.class, this == MPI.COMM_WORLD);
        return attributes;
    }

    @SuppressWarnings("ReferenceEquality") // A communicator is a handle.
    private boolean isPredefined() {
        return this == MPI.COMM_WORLD || this == MPI.COMM_SELF;
    }

    private static Group remoteOrEmpty(Communicator communicator) {
        var remote = communicator.remoteGroup();
        return remote == null ? MPI.GROUP_EMPTY : new Group(remote);
    }
}
