package io.mpit.core;

import io.mpit.Piggyback;
import io.mpit.core.data.Datatype;
import io.mpit.core.data.Payload;
import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import java.lang.foreign.MemorySegment;

/**
 * What the program's own messages have beyond a {@link Channel}'s: checks, the null rank, send modes, piggyback words
 * and replay. Its methods take the lock where they need it.
 */
final class PointToPoint {
    final Channel channel;
    private final Engine engine;
    private final int size;
    private final BufferedSends buffered;

    PointToPoint(Engine engine, Channel channel, int size, BufferedSends buffered) {
        this.engine = engine;
        this.channel = channel;
        this.size = size;
        this.buffered = buffered;
    }

    void checkDestination(int destination, int tag) {
        if ((destination < 0 || destination >= size) && destination != Communicator.PROC_NULL) {
            throw Errors.rank("destination", destination, size);
        }
        if (tag < 0) throw Errors.tag(tag);
    }

    void checkSource(int source, int tag) {
        if (source < Communicator.PROC_NULL || source >= size) throw Errors.rank("source", source, size);
        if (tag < Communicator.ANY_TAG) throw Errors.tag(tag);
        if (channel.forbiddenPatterns != 0) checkHints(source, tag);
    }

    void checkId(int source, long sequence) {
        if (source < 0 || source >= size) throw Errors.rank("source", source, size);
        if (sequence < 0) throw new CommException(ErrorClass.ARG, "sequence number " + sequence + " is negative");
    }

    void start(Send send, int destination, int tag, SendMode mode) {
        if (destination == Communicator.PROC_NULL) {
            send.skip();
        } else if (mode == SendMode.BUFFERED) {
            buffered.send(this, send, destination, tag);
        } else {
            send.flags = mode == SendMode.SYNCHRONOUS ? Wire.WANTS_REPLY : 0;
            engine.choices.choose(Choice.Kind.SEND, channel, destination, tag, 0);
            Piggyback hook = Piggyback.installed();
            if (hook != null) attachWord(hook, send, destination, tag);
            channel.startFlagged(send, destination, tag);
        }
    }

    void start(Receive receive, int source, int tag) {
        receive.ask(channel, source, tag);
        receive.choice = 0;
        if (source == Communicator.PROC_NULL) {
            receive.payload.clear();
            receive.skip();
        } else {
            if (engine.choices.isActive()) engine.choices.posting(receive);
            channel.startAsked(receive);
        }
    }

    void startById(Receive receive, int source, long sequence) {
        receive.ask(channel, source, Communicator.ANY_TAG);
        receive.choice = 0;
        receive.pattern = Matcher.BY_SEQUENCE;
        receive.sequence = sequence;
        channel.startAsked(receive);
    }

    void exchange(Call call, Send send, int destination, int sendTag, Receive receive, int source, int receiveTag) {
        if (send.payload.mayOverlap(receive.payload)) rebindToCopy(send.payload, call.scratch(send.payload.bytes()));
        // The send goes first, since the peer is waiting for it and nothing is received between the two.
        start(send, destination, sendTag, SendMode.STANDARD);
        start(receive, source, receiveTag);
        call.await(send);
        if (send.failure != null) channel.cancel(receive);
        call.await(receive);
        send.report();
        receive.report();
        send.requireSuccess();
        receive.requireSuccess();
    }

    /** Returns whether it found a message. */
    boolean probe(Call call, Probe probe, int source, int tag, boolean waits, boolean claims) {
        checkSource(source, tag);
        probe.claims = claims;
        probe.claimed = null;
        probe.ask(channel, source, tag);
        Choices choices = engine.choices;
        Choice.Kind kind = waits ? Choice.Kind.PROBE : Choice.Kind.IPROBE;
        if (source == Communicator.PROC_NULL) {
            probe.skip();
        } else if (choices.isReplaying()) {
            long recorded = choices.choose(kind, channel, source, tag, 0);
            engine.waiting.poll();
            if (recorded == Choices.NOTHING) return false;
            choices.narrow(probe, recorded);
            look(call, probe, true);
        } else {
            look(call, probe, waits);
            if (probe.cancelled) {
                engine.waiting.poll();
                look(call, probe, false);
            }
            choices.choose(kind, channel, source, tag, choices.isActive() ? choices.outcomeOf(probe) : 0);
        }
        return !probe.cancelled;
    }

    /** Makes the payload stand for a copy of its data. */
    static void rebindToCopy(Payload payload, MemorySegment copy) {
        long bytes = payload.bytes();
        payload.pack(0, copy.address(), bytes);
        payload.bind(copy, 0, bytes, Datatype.BYTE);
    }

    private void look(Call call, Probe probe, boolean waits) {
        engine.lock();
        try {
            channel.aim(probe);
            engine.unexpected.probe(probe, waits);
        } finally {
            engine.unlock();
        }
        call.finish(probe);
    }

    private void attachWord(Piggyback hook, Send send, int destination, int tag) {
        send.flags |= Wire.HAS_PIGGYBACK;
        send.piggyback =
                hook.outgoing(channel.communicatorId(), channel.senders().worldRank(destination), tag);
    }

    private void checkHints(int source, int tag) {
        boolean anySource = source == Communicator.ANY_SOURCE && (channel.forbiddenPatterns & Matcher.ANY_SOURCE) != 0;
        boolean anyTag = tag == Communicator.ANY_TAG && (channel.forbiddenPatterns & Matcher.ANY_TAG) != 0;
        if (anySource || anyTag) throw Errors.brokenHint(anySource);
    }
}
