package io.mpit.core;

import io.mpit.provider.WordArray;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * One thread's stay in the library, from {@link Communicator#enter} to {@link #leave}. It shows the thread's state to
 * tools, and keeps what blocking calls reuse. A thread has one, and another for each depth at which callbacks call in.
 */
public final class Call {
    // The state word is peer:32 unused:16 operation:8 state:8.
    static final int OPERATION_SHIFT = 8;
    static final int PEER_SHIFT = 32;

    private static final long NO_PEER = (long) Communicator.ANY_SOURCE << PEER_SHIFT;
    private static final int KEPT_SCRATCH_BYTES = 1 << 20;
    private static final @Nullable Request[] NO_REQUESTS = {};

    final Thread thread;
    final CollectiveCall collective = new CollectiveCall();
    final WaitClock clock;
    private final Engine engine;
    private final @Nullable Call outer;
    private @Nullable Call inner;

    private int slot;
    private WordArray.Element state = WordArray.Element.NONE;
    boolean inCollective;
    boolean unseen;
    private boolean busy;
    private int operation;
    private long communicator;
    private long enteredNanos;

    /** The requests of a call on several; those that are done or null do not count. */
    @Nullable
    Request[] several = NO_REQUESTS;

    int severalCount;

    /** Whether any one of the several ends the wait. */
    boolean any;

    /** While it sleeps: the request awaited, and since when. */
    @Nullable
    Request awaited;

    long waitingSince;

    private Send send = new Send();
    private Receive receive = new Receive();
    private final Probe probe = new Probe();
    private MemorySegment scratch = MemorySegment.NULL;

    Call(Engine engine, Thread thread, int slot, @Nullable Call outer) {
        this.engine = engine;
        this.thread = thread;
        useSlot(slot);
        this.outer = outer;
        clock = new WaitClock(engine, this);
    }

    /** Makes progress until the request is done. It leaves the request's failure to the caller. */
    public void await(Request request) {
        if (!request.isDone()) engine.waiting.await(this, request);
    }

    /** The number of this collective among those of its communicator, from 0 and the same on every rank. */
    public long instance() {
        return collective.instance;
    }

    /** Ends the call; use it in a {@code finally} block. */
    public void leave() {
        if (inCollective) {
            inCollective = false;
            collective.end();
        }
        if (enteredNanos != 0 || CoreEvents.CALL_LEFT.enabled()) noteLeaving();
        release();
    }

    Call enter(Operation kind, long communicatorId) {
        if (busy) return inner().enter(kind, communicatorId);
        busy = true;
        operation = kind.code();
        communicator = communicatorId;
        showWorking();
        if (CoreEvents.CALL_ENTERED.enabled() || CoreVariables.CALL_TIME.enabled()) noteEntering();
        return this;
    }

    Call enterUnseen(Operation kind) {
        if (busy) return inner().enterUnseen(kind);
        busy = true;
        unseen = true;
        operation = kind.code();
        return this;
    }

    void leaveUnseen() {
        unseen = false;
        release();
    }

    int slot() {
        return slot;
    }

    void useSlot(int taken) {
        slot = taken;
        state = taken == ThreadSlots.NONE ? WordArray.Element.NONE : ThreadSlots.STATES.elementAt(taken);
    }

    int operation() {
        return operation;
    }

    void showWorking() {
        state.set(NO_PEER | (long) operation << OPERATION_SHIFT | ThreadState.WORKING.code());
    }

    void showWaiting(ThreadState cause, int peer) {
        state.set((long) peer << PEER_SHIFT | (long) operation << OPERATION_SHIFT | cause.code());
    }

    void waitsOn(@Nullable Request[] requests, int count, boolean anyOne) {
        several = requests;
        severalCount = count;
        any = anyOne;
    }

    void waitsOnOne() {
        waitsOn(NO_REQUESTS, 0, false);
    }

    /** Whether the wait for this request is over. */
    boolean isSatisfied(Request request) {
        return request.isDone() || (any && Completions.firstDone(several, severalCount) >= 0);
    }

    /** Waits for the request, tells tools, and throws its failure. */
    void finish(Request request) {
        await(request);
        request.report();
        request.requireSuccess();
    }

    /** A send to reuse. One that an exception left unfinished is left to finish. */
    Send send() {
        if (!send.isDone()) send = new Send();
        return send;
    }

    /** Gives the reused send away, to become a request of the program's. */
    Send releaseSend() {
        Send released = send;
        send = new Send();
        return released;
    }

    Receive receive() {
        if (!receive.isDone()) receive = new Receive();
        receive.urgent = true;
        return receive;
    }

    Probe probe() {
        return probe.isDone() ? probe : new Probe();
    }

    MemorySegment scratch(long bytes) {
        if (bytes <= scratch.byteSize()) return scratch;
        MemorySegment larger = Arena.ofAuto().allocate(bytes);
        if (bytes <= KEPT_SCRATCH_BYTES) scratch = larger;
        return larger;
    }

    private void release() {
        busy = false;
        if (outer == null) state.set(NO_PEER);
        else outer.showWorking();
    }

    private Call inner() {
        if (inner == null) inner = new Call(engine, thread, thread.isVirtual() ? ThreadSlots.NONE : slot, this);
        return inner;
    }

    private void noteEntering() {
        long now = System.nanoTime();
        if (outer == null && CoreVariables.CALL_TIME.enabled()) enteredNanos = now;
        CoreEvents.CALL_ENTERED.emitAt(now, operation, communicator, 0, 0, 0, 0, 0);
    }

    private void noteLeaving() {
        long now = System.nanoTime();
        if (enteredNanos != 0) engine.meters.callTime.add(now - enteredNanos);
        enteredNanos = 0;
        CoreEvents.CALL_LEFT.emitAt(now, operation, communicator, 0, 0, 0, 0, 0);
    }
}
