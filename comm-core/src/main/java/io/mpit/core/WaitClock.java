package io.mpit.core;

/** Times one call's waiting, and charges it to a cause and a peer. A wait ends at the last reading before its work. */
final class WaitClock {
    private final Engine engine;
    private final Call call;
    private ThreadState cause = ThreadState.WORKING;
    private int peer;
    private long now;
    private long charged;

    WaitClock(Engine engine, Call call) {
        this.engine = engine;
        this.call = call;
    }

    void start(Request request) {
        cause = request.cause();
        peer = call.any ? Communicator.ANY_SOURCE : request.peerRank();
        charged = read();
        show();
        if (!call.unseen) CoreEvents.WAIT_BEGUN.emitAt(now, cause.code(), peer, 0, 0, 0, 0, 0);
    }

    void show() {
        call.showWaiting(cause, peer);
    }

    long read() {
        now = System.nanoTime();
        return now;
    }

    /** The last reading. */
    long now() {
        return now;
    }

    /** Adds the time so far, so that tools see a long wait while it lasts. The caller holds the lock. */
    void charge() {
        long nanos = now - charged;
        charged = now;
        if (call.unseen) return;
        engine.meters.addWait(cause, nanos);
        if (peer >= 0) engine.peers.byRank(peer).meters.waitTime.add(nanos);
    }

    /** As {@link #charge}, for a caller that does not hold the lock. */
    void settle() {
        if (now == charged) return;
        engine.lock();
        try {
            charge();
        } finally {
            engine.unlock();
        }
    }

    void stop() {
        settle();
        if (!call.unseen) CoreEvents.WAIT_ENDED.emit(cause.code(), peer);
    }
}
