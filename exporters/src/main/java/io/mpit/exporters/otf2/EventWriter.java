package io.mpit.exporters.otf2;

import io.mpit.analysis.trace.Collective;
import io.mpit.analysis.trace.Message;
import io.mpit.analysis.trace.Scope;
import io.mpit.analysis.trace.TraceListener;
import io.mpit.analysis.trace.TraceThread;
import java.lang.foreign.MemorySegment;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** Writes a trace's calls, regions, messages and collectives as OTF2 events. */
final class EventWriter implements TraceListener {
    private final LibOtf2 otf2;
    private final MemorySegment archive;
    private final Survey survey;
    private final Map<Long, Location> locations = new TreeMap<>();
    private final Map<Scope, Integer> regions = new LinkedHashMap<>();
    private final Map<Key, Request> open = new HashMap<>();
    private long lastRequestId;

    /** A message's id for a send, the core's request number for a receive, or a collective's id. */
    private record Key(int rank, Object operation) {}

    /** An operation that has begun. It is non-blocking if it is still open when its call's events are written. */
    private static final class Request {
        boolean completed;

        /** Zero unless it was written as non-blocking. */
        long id;
    }

    EventWriter(LibOtf2 otf2, MemorySegment archive, Survey survey) {
        this.otf2 = otf2;
        this.archive = archive;
        this.survey = survey;
    }

    @Override
    public void entered(TraceThread thread, long nanos, Scope scope) {
        // OTF2's readers work out waits for themselves, and take a call to be a leaf.
        if (scope.kind() == Scope.Kind.WAIT) return;
        Location location = locationOf(thread);
        if (scope.kind() == Scope.Kind.CALL) location.enterCall();
        location.afterCall(() -> location.write("OTF2_EvtWriter_Enter", nanos, regionOf(location.named(scope))));
    }

    @Override
    public void left(TraceThread thread, long nanos, Scope scope) {
        if (scope.kind() == Scope.Kind.WAIT) return;
        Location location = locationOf(thread);
        location.afterCall(() -> location.write("OTF2_EvtWriter_Leave", nanos, regionOf(location.named(scope))));
        if (scope.kind() == Scope.Kind.CALL) location.leaveCall();
    }

    @Override
    public void sendPosted(TraceThread thread, long nanos, Message message) {
        if (!survey.hasBothSides(message.id())) return;
        Communicator communicator = survey.communicator(message.id().communicator());
        int peer = communicator.rankOf(message.id().receiver());
        int reference = communicator.reference();
        Location location = locationOf(thread);
        Request request = begin(thread, message.id());
        location.afterCall(() -> {
            if (isBlocking(request)) {
                location.write("OTF2_EvtWriter_MpiSend", nanos, peer, reference, message.tag(), message.bytes());
            } else {
                location.write(
                        "OTF2_EvtWriter_MpiIsend", nanos, peer, reference, message.tag(), message.bytes(), request.id);
            }
        });
    }

    @Override
    public void sendCompleted(TraceThread thread, long nanos, Message message, boolean handshake) {
        long id = complete(thread, message.id());
        Location location = locationOf(thread);
        if (id != 0) location.afterCall(() -> location.write("OTF2_EvtWriter_MpiIsendComplete", nanos, id));
    }

    @Override
    public void receivePosted(TraceThread thread, long nanos, long coreRequest) {
        Location location = locationOf(thread);
        Request request = begin(thread, coreRequest);
        location.afterCall(() -> {
            if (!isBlocking(request)) location.write("OTF2_EvtWriter_MpiIrecvRequest", nanos, request.id);
        });
    }

    @Override
    public void receiveCompleted(TraceThread thread, long nanos, Message message, long coreRequest) {
        long id = complete(thread, coreRequest);
        Communicator communicator = survey.communicator(message.id().communicator());
        int peer = communicator.rankOf(message.id().sender());
        int reference = communicator.reference();
        Location location = locationOf(thread);
        location.afterCall(() -> {
            if (!survey.hasBothSides(message.id())) {
                if (id != 0) location.write("OTF2_EvtWriter_MpiRequestCancelled", nanos, id);
            } else if (id == 0) {
                location.write("OTF2_EvtWriter_MpiRecv", nanos, peer, reference, message.tag(), message.bytes());
            } else {
                location.write("OTF2_EvtWriter_MpiIrecv", nanos, peer, reference, message.tag(), message.bytes(), id);
            }
        });
    }

    @Override
    public void collectiveBegan(TraceThread thread, long nanos, Collective collective) {
        Location location = locationOf(thread);
        location.callBegins(collective.operation());
        if (Operations.collective(collective.operation()) < 0) return;
        Request request = begin(thread, collective.id());
        location.afterCall(() -> {
            if (isBlocking(request)) location.write("OTF2_EvtWriter_MpiCollectiveBegin", nanos);
            else location.write("OTF2_EvtWriter_NonBlockingCollectiveRequest", nanos, request.id);
        });
    }

    @Override
    public void collectiveEnded(TraceThread thread, long nanos, Collective collective) {
        if (!open.containsKey(new Key(thread.rank(), collective.id()))) return;
        long id = complete(thread, collective.id());
        byte operation = Operations.collective(collective.operation());
        Communicator communicator = survey.communicator(collective.id().communicator());
        int root = collective.root() < 0 ? Definitions.UNDEFINED : communicator.rankOf(collective.root());
        int reference = communicator.reference();
        boolean isRoot = collective.root() == thread.rank();
        long sent = Operations.sends(collective.operation(), isRoot) ? collective.bytes() : 0;
        long received = Operations.receives(collective.operation(), isRoot) ? collective.bytes() : 0;
        Location location = locationOf(thread);
        location.afterCall(() -> {
            if (id == 0) {
                location.write("OTF2_EvtWriter_MpiCollectiveEnd", nanos, operation, reference, root, sent, received);
            } else {
                location.write(
                        "OTF2_EvtWriter_NonBlockingCollectiveComplete",
                        nanos,
                        operation,
                        reference,
                        root,
                        sent,
                        received,
                        id);
            }
        });
    }

    private Request begin(TraceThread thread, Object operation) {
        Request request = new Request();
        open.put(new Key(thread.rank(), operation), request);
        return request;
    }

    /** Returns the id that the operation was begun under, or 0 if it is blocking or its beginning was not recorded. */
    private long complete(TraceThread thread, Object operation) {
        Request request = open.remove(new Key(thread.rank(), operation));
        if (request == null) return 0;
        request.completed = true;
        return request.id;
    }

    /** Settles how an operation is written, and gives a non-blocking one its id. */
    private boolean isBlocking(Request request) {
        if (!request.completed) request.id = ++lastRequestId;
        return request.completed;
    }

    private int regionOf(Scope scope) {
        return regions.computeIfAbsent(scope, _ -> regions.size());
    }

    private Location locationOf(TraceThread thread) {
        return locationOf(thread.rank(), thread.index(), thread.name());
    }

    private Location locationOf(int rank, int thread, String name) {
        return locations.computeIfAbsent(
                Location.idOf(rank, thread), _ -> new Location(otf2, archive, rank, thread, name));
    }

    /** Returns the locations, with an empty one for each rank that recorded nothing. */
    Collection<Location> locations(int worldSize) {
        for (int rank = 0; rank < worldSize; rank++) locationOf(rank, 0, "main");
        return locations.values();
    }

    Map<Scope, Integer> regions() {
        return regions;
    }
}
