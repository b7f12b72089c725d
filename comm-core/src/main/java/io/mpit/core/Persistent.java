package io.mpit.core;

import io.mpit.core.data.Payload;
import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import org.jspecify.annotations.Nullable;

/** A send or a receive that can be started again and again. It keeps its memory and its communicator until freed. */
public final class Persistent {
    private final Engine engine;
    private final PointToPoint messages;
    private final Payload data;
    private final int peer;
    private final int tag;
    private final @Nullable SendMode mode;
    private final Request request;
    private boolean freed;

    /** With no mode it is a receive. */
    Persistent(Engine engine, PointToPoint messages, Payload data, int peer, int tag, @Nullable SendMode mode) {
        this.engine = engine;
        this.messages = messages;
        this.data = data;
        this.peer = peer;
        this.tag = tag;
        this.mode = mode;
        request = mode == null ? new Receive() : new Send();
        engine.lock();
        messages.channel.hold();
        engine.unlock();
    }

    /** Returns the request to wait for, the same object each time. */
    public Request start() {
        if (freed) throw new CommException(ErrorClass.REQUEST, "the request has been freed");
        if (!request.isDone()) throw Errors.active();
        Call call = engine.calls.enter(Operation.START, messages.channel.communicatorId());
        try {
            if (request instanceof Send send && mode != null) {
                send.payload.bindRange(data, 0, data.bytes());
                messages.start(send, peer, tag, mode);
            } else if (request instanceof Receive receive) {
                receive.payload.bindRange(data, 0, data.bytes());
                messages.start(receive, peer, tag);
            }
            return request;
        } finally {
            call.leave();
        }
    }

    /** An operation that has been started still finishes. */
    public void free() {
        if (freed) return;
        freed = true;
        data.clear();
        engine.lock();
        messages.channel.release();
        engine.unlock();
    }
}
