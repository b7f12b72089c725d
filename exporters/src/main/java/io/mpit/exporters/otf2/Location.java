package io.mpit.exporters.otf2;

import io.mpit.analysis.trace.Scope;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thread's events. Those of a call are held until it returns, because OTF2 has different records for an operation
 * that completes within the call that began it.
 */
final class Location {
    private final LibOtf2 otf2;
    private final MemorySegment writer;
    private final long id;
    private final int rank;
    private final String name;
    private final List<Runnable> held = new ArrayList<>();

    private int callDepth;

    /** The operation that the current call has begun, if it is a collective. */
    private @Nullable String collective;

    private long events;
    private long latestNanos;

    Location(LibOtf2 otf2, MemorySegment archive, int rank, int thread, String name) {
        this.otf2 = otf2;
        this.id = idOf(rank, thread);
        this.rank = rank;
        this.name = name;
        this.writer = otf2.create("OTF2_Archive_GetEvtWriter", archive, id);
    }

    static long idOf(int rank, int thread) {
        return (long) thread << Integer.SIZE | rank;
    }

    void enterCall() {
        callDepth++;
    }

    void leaveCall() {
        if (--callDepth > 0) return;
        held.forEach(Runnable::run);
        held.clear();
        collective = null;
    }

    void callBegins(String operation) {
        collective = operation;
    }

    /** The core has one call that starts any non-blocking collective, where C has one for each. */
    Scope named(Scope scope) {
        boolean startsCollective = collective != null
                && scope.kind() == Scope.Kind.CALL
                && scope.name().equals("start");
        return startsCollective ? new Scope(Scope.Kind.CALL, "i" + collective, scope.peer()) : scope;
    }

    /** Runs a step that writes, in order with the others, once the current call has returned. */
    void afterCall(Runnable step) {
        if (callDepth == 0) step.run();
        else held.add(step);
    }

    /** Calls one of the {@code OTF2_EvtWriter} functions, with no attributes. */
    void write(String function, long nanos, Object... fields) {
        latestNanos = Math.max(latestNanos, nanos);
        Object[] arguments = new Object[3 + fields.length];
        arguments[0] = writer;
        arguments[1] = MemorySegment.NULL;
        arguments[2] = latestNanos;
        System.arraycopy(fields, 0, arguments, 3, fields.length);
        otf2.call(function, arguments);
        events++;
    }

    void close(MemorySegment archive) {
        otf2.call("OTF2_Archive_CloseEvtWriter", archive, writer);
        // Readers expect each location to have a file of local definitions, even an empty one.
        otf2.call("OTF2_Archive_CloseDefWriter", archive, otf2.create("OTF2_Archive_GetDefWriter", archive, id));
    }

    long id() {
        return id;
    }

    int rank() {
        return rank;
    }

    String name() {
        return name;
    }

    long events() {
        return events;
    }
}
