package io.mpit.core;

import io.mpit.core.data.Datatype;
import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import org.jspecify.annotations.Nullable;

/** A message that {@link Communicator#claim} has taken out of matching. It can be received once. */
public final class Message {
    private final Engine engine;
    private final Channel channel;
    private final @Nullable Envelope envelope;
    private final Status found;
    private boolean received;

    Message(Engine engine, Probe probe) {
        this.engine = engine;
        channel = probe.channel();
        envelope = probe.claimed;
        found = probe.status(Status.FACTORY);
    }

    public <S> S status(StatusFactory<S> factory) {
        return factory.make(found.source(), found.tag(), found.bytes(), false);
    }

    /** Whether it was claimed from {@link Communicator#PROC_NULL}. */
    public boolean isFromNobody() {
        return envelope == null;
    }

    /** Whether a receive has taken it, even one that then failed. */
    public boolean isReceived() {
        return received;
    }

    public <S> S receive(@Nullable Object memory, long count, Datatype type, StatusFactory<S> status) {
        Call call = engine.calls.enter(Operation.RECV, channel.communicatorId());
        try {
            Receive receive = start(call.receive(), memory, count, type);
            call.finish(receive);
            return receive.status(status);
        } finally {
            call.leave();
        }
    }

    public Request startReceive(@Nullable Object memory, long count, Datatype type) {
        Call call = engine.calls.enter(Operation.IRECV, channel.communicatorId());
        try {
            return start(new Receive(), memory, count, type);
        } finally {
            call.leave();
        }
    }

    private Receive start(Receive receive, @Nullable Object memory, long count, Datatype type) {
        receive.payload.bind(memory, 0, count, type).requireWritable();
        receive.ask(channel, found.source(), found.tag());
        receive.choice = 0;
        engine.lock();
        try {
            engine.requireOpen();
            if (received) throw new CommException(ErrorClass.REQUEST, "the message has been received already");
            received = true;
            if (envelope == null) {
                receive.payload.clear();
                receive.skip();
            } else {
                receive.begin();
                receive.peerRank = envelope.conversation().peer.rank;
                if (channel.meters != null) channel.meters.receivePosted(receive);
                channel.release();
                engine.recipient.receiveWaiting(envelope, receive);
            }
            return receive;
        } finally {
            engine.unlock();
        }
    }
}
