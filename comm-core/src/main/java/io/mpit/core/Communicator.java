package io.mpit.core;

import io.mpit.Bindable;
import io.mpit.MpitObject;
import io.mpit.core.collective.Collectives;
import io.mpit.core.data.Datatype;
import io.mpit.core.data.Payload;
import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import io.mpit.core.group.Group;
import io.mpit.provider.Published;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A group of ranks with a space of its own for their messages. Any number of threads may use it at once.
 *
 * <p>The memory of a message is whatever {@link Payload#bind} takes. A wrong call, or the failure of a blocking one,
 * throws {@link CommException}.
 */
public final class Communicator implements Bindable, AutoCloseable {
    public static final int ANY_SOURCE = -1;
    public static final int ANY_TAG = -1;

    /** A rank to and from which every operation succeeds at once, and moves nothing. */
    public static final int PROC_NULL = -2;

    final Channel program;
    private final Channel collective;
    private final Endpoint endpoint;
    private final Engine engine;
    private final PointToPoint messages;
    private final Collectives collectives;
    private final Published published;
    private final long id;
    private final Group group;
    private final @Nullable Group remoteGroup;
    private final int rank;
    private long collectivesBegun;
    private volatile String name;
    private boolean freed;

    Communicator(Endpoint endpoint, Engine engine, long id, Group group, @Nullable Group remoteGroup, String name) {
        this.endpoint = endpoint;
        this.engine = engine;
        this.id = id;
        this.group = group;
        this.remoteGroup = remoteGroup;
        this.name = name;
        rank = group.rankOf(engine.rank);
        Group addressed = remoteGroup == null ? group : remoteGroup;
        published = CoreVariables.COMMUNICATOR.publish(name, id, engine.lock, labels());

        engine.lock();
        try {
            program = engine.channels.of(id, Channel.Role.PROGRAM);
            program.attach(group, addressed);
            program.publish(published);
            collective = engine.channels.of(id, Channel.Role.COLLECTIVE);
            collective.attach(group, addressed);
            applyHints();
        } finally {
            engine.unlock();
        }
        messages = new PointToPoint(engine, program, addressed.size(), endpoint.bufferedSends());
        collectives = new Collectives(this);
    }

    public Endpoint endpoint() {
        return endpoint;
    }

    /** The same on all its ranks, and never used again in the job. */
    public long id() {
        return id;
    }

    public int rank() {
        return rank;
    }

    public int size() {
        return group.size();
    }

    public Group group() {
        return group;
    }

    /** The other group of an intercommunicator, whose ranks its messages name; otherwise null. */
    public @Nullable Group remoteGroup() {
        return remoteGroup;
    }

    public boolean isInter() {
        return remoteGroup != null;
    }

    public Collectives collectives() {
        return collectives;
    }

    public String name() {
        return name;
    }

    public void setName(String newName) {
        name = newName;
        published.rename(newName);
    }

    public boolean hint(Hint hint) {
        return hint.setting.of(published).isOn();
    }

    public void setHint(Hint hint, boolean promised) {
        hint.setting.of(published).set(promised);
        engine.lock();
        try {
            applyHints();
        } finally {
            engine.unlock();
        }
    }

    @Override
    public MpitObject mpitObject() {
        return published.mpitObject();
    }

    public void send(@Nullable Object memory, long count, Datatype type, int destination, int tag, SendMode mode) {
        Call call = enter(Operation.SEND);
        try {
            Send send = call.send();
            messages.checkDestination(destination, tag);
            send.payload.bind(memory, 0, count, type);
            messages.start(send, destination, tag, mode);
            call.finish(send);
        } finally {
            call.leave();
        }
    }

    public <S> S receive(
            @Nullable Object memory, long count, Datatype type, int source, int tag, StatusFactory<S> status) {
        Call call = enter(Operation.RECV);
        try {
            Receive receive = call.receive();
            messages.checkSource(source, tag);
            receive.payload.bind(memory, 0, count, type).requireWritable();
            messages.start(receive, source, tag);
            call.finish(receive);
            return receive.status(status);
        } finally {
            call.leave();
        }
    }

    /**
     * Receives the message with a given id, whatever its tag and its place in the queue.
     *
     * @param sequence how many messages the source had sent to this rank on this communicator before it
     */
    public <S> S receiveById(
            @Nullable Object memory, long count, Datatype type, int source, long sequence, StatusFactory<S> status) {
        Call call = enter(Operation.RECV);
        try {
            Receive receive = call.receive();
            messages.checkId(source, sequence);
            receive.payload.bind(memory, 0, count, type).requireWritable();
            messages.startById(receive, source, sequence);
            call.finish(receive);
            return receive.status(status);
        } finally {
            call.leave();
        }
    }

    public Request startSend(
            @Nullable Object memory, long count, Datatype type, int destination, int tag, SendMode mode) {
        Call call = enter(Operation.ISEND);
        try {
            Send send = call.send();
            messages.checkDestination(destination, tag);
            send.payload.bind(memory, 0, count, type);
            messages.start(send, destination, tag, mode);
            return send.hasNothingToTell() ? Send.SENT : call.releaseSend();
        } finally {
            call.leave();
        }
    }

    public Request startReceive(@Nullable Object memory, long count, Datatype type, int source, int tag) {
        Call call = enter(Operation.IRECV);
        try {
            Receive receive = new Receive();
            messages.checkSource(source, tag);
            receive.payload.bind(memory, 0, count, type).requireWritable();
            messages.start(receive, source, tag);
            return receive;
        } finally {
            call.leave();
        }
    }

    /** Sends and receives at once. The two may share memory. */
    public <S> S sendReceive(
            @Nullable Object sendMemory,
            long sendCount,
            Datatype sendType,
            int destination,
            int sendTag,
            @Nullable Object receiveMemory,
            long receiveCount,
            Datatype receiveType,
            int source,
            int receiveTag,
            StatusFactory<S> status) {
        Call call = enter(Operation.SENDRECV);
        try {
            Send send = call.send();
            Receive receive = call.receive();
            messages.checkDestination(destination, sendTag);
            messages.checkSource(source, receiveTag);
            send.payload.bind(sendMemory, 0, sendCount, sendType);
            receive.payload.bind(receiveMemory, 0, receiveCount, receiveType).requireWritable();
            messages.exchange(call, send, destination, sendTag, receive, source, receiveTag);
            return receive.status(status);
        } finally {
            call.leave();
        }
    }

    public Persistent persistentSend(
            @Nullable Object memory, long count, Datatype type, int destination, int tag, SendMode mode) {
        requireLive();
        messages.checkDestination(destination, tag);
        return new Persistent(engine, messages, new Payload().bind(memory, 0, count, type), destination, tag, mode);
    }

    public Persistent persistentReceive(@Nullable Object memory, long count, Datatype type, int source, int tag) {
        requireLive();
        messages.checkSource(source, tag);
        Payload payload = new Payload().bind(memory, 0, count, type).requireWritable();
        return new Persistent(engine, messages, payload, source, tag, null);
    }

    /** The status of the message that a receive would get. If it may not wait, null when there is none yet. */
    public <S> @Nullable S probe(int source, int tag, boolean waits, StatusFactory<S> status) {
        Call call = enter(waits ? Operation.PROBE : Operation.IPROBE);
        try {
            Probe probe = call.probe();
            return messages.probe(call, probe, source, tag, waits, false) ? probe.status(status) : null;
        } finally {
            call.leave();
        }
    }

    /** As {@link #probe}, but takes the message out of matching, so that no other thread can receive it. */
    public @Nullable Message claim(int source, int tag, boolean waits) {
        Call call = enter(waits ? Operation.PROBE : Operation.IPROBE);
        try {
            Probe probe = call.probe();
            return messages.probe(call, probe, source, tag, waits, true) ? new Message(engine, probe) : null;
        } finally {
            call.leave();
        }
    }

    /** Operations that have been started still finish. */
    public void free() {
        requireLive();
        if (id == Channels.WORLD || id == engine.channels.selfId()) {
            throw new CommException(ErrorClass.COMM, name + " cannot be freed");
        }
        freed = true;
        CoreEvents.COMMUNICATOR_FREED.emit(id, size(), rank);
        endpoint.free(this);
    }

    /** Frees it, unless that has been done. */
    @Override
    public void close() {
        if (!freed) free();
    }

    // What collectives are built on.

    public void requireLive() {
        if (freed) throw Errors.freed();
    }

    /** The object on which further variables of this communicator are published. */
    public Published published() {
        return published;
    }

    /** Carries the messages of its collectives, which count apart. Its peers are world ranks. */
    public Channel collectiveChannel() {
        return collective;
    }

    public Call enter(Operation operation) {
        requireLive();
        return engine.calls.enter(operation, id);
    }

    /**
     * Enters a blocking collective, which every rank must call in the same order.
     *
     * @param root a world rank, or negative if there is none
     * @param bytes the size of this rank's data
     */
    public Call enterCollective(Operation operation, int root, long bytes) {
        engine.choices.collectiveBegins(program, operation, root);
        Call call = enter(operation);
        call.collective.begin(this, operation, root, bytes);
        call.inCollective = true;
        return call;
    }

    /** Starts a non-blocking collective; otherwise as {@link #enterCollective}. The task may have run before. */
    public void start(Task task, Operation operation, int root, long bytes) {
        engine.choices.collectiveBegins(program, operation, root);
        Call call = enter(Operation.START);
        try {
            task.collective = new CollectiveCall();
            task.collective.begin(this, operation, root, bytes);
            task.reportDue = true;
            task.holds = collective;
            engine.lock();
            collective.hold();
            engine.unlock();
            engine.tasks.start(task);
        } finally {
            call.leave();
        }
    }

    long nextCollective() {
        program.programMeters().collectivesBegun.set(collectivesBegun + 1);
        return collectivesBegun++;
    }

    void announce() {
        CoreEvents.COMMUNICATOR_MADE.emit(id, size(), rank);
    }

    /** The last operation has finished. */
    void retire() {
        published.close();
    }

    private void applyHints() {
        program.exactLength = hint(Hint.EXACT_LENGTH);
        program.forbiddenPatterns =
                (hint(Hint.NO_ANY_SOURCE) ? Matcher.ANY_SOURCE : 0) | (hint(Hint.NO_ANY_TAG) ? Matcher.ANY_TAG : 0);
    }

    private Map<String, String> labels() {
        return Map.of(
                "size", Integer.toString(group.size()),
                "remote_size", Integer.toString(remoteGroup == null ? 0 : remoteGroup.size()),
                "rank", Integer.toString(rank));
    }
}
