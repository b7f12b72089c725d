package io.mpit.core;

import java.util.ArrayList;
import java.util.List;

/** The messages that came before their receives: their memory, and the probes that look for them. */
final class Unexpected {
    private static final int KEPT_ENVELOPES = 1 << 13;

    private final Engine engine;
    private final Matcher matcher;
    private final BlockPool blocks = new BlockPool();
    private final List<Envelope> spare = new ArrayList<>();
    private final List<Probe> probes = new ArrayList<>();

    Unexpected(Engine engine, Matcher matcher) {
        this.engine = engine;
        this.matcher = matcher;
        // Code that is compiled before the class has been used would be thrown away at the first early message.
        spare.add(new Envelope());
    }

    Envelope newEnvelope(Conversation from, long frame, int head) {
        Envelope message = spare.isEmpty() ? new Envelope() : spare.removeLast();
        message.read(from, frame, head);
        return message;
    }

    void recycle(Envelope message) {
        message.forgetId();
        message.receive = null;
        if (spare.size() < KEPT_ENVELOPES) spare.add(message);
    }

    /** Queues a message, with a block for the bytes that it pushes. */
    void add(Envelope message) {
        Channel channel = message.conversation().channel;
        if (message.pushed > 0) {
            message.block = blocks.take(message.pushed);
            engine.meters.unexpectedBytesChanged(message.pushed, blocks.heldBytes());
        }
        matcher.addUnexpected(channel.scope, message);
        if (channel.meters != null) channel.meters.queued(message);
        if (!probes.isEmpty()) answerProbes();
        if (engine.finalizeStage > 0) refuse(message);
    }

    /** Takes a message out of matching. It keeps its block. */
    void remove(Envelope message) {
        Channel channel = message.conversation().channel;
        matcher.removeUnexpected(channel.scope, message);
        if (channel.meters != null) channel.meters.dequeued(message);
    }

    void releaseBlock(Envelope message) {
        if (message.block == 0) return;
        blocks.give(message.block, message.pushed);
        message.block = 0;
        engine.meters.unexpectedBytesChanged(-message.pushed, blocks.heldBytes());
    }

    /** Starts a probe whose pattern and key are set. One that may not wait is cancelled if it finds nothing. */
    void probe(Probe probe, boolean mayWait) {
        probe.begin();
        if (answer(probe) || (engine.failures.exist() && engine.failures.refuses(probe))) return;
        if (mayWait) {
            probes.add(probe);
        } else {
            probe.cancelled = true;
            engine.complete(probe);
        }
    }

    List<Probe> probes() {
        return List.copyOf(probes);
    }

    void abandon(Probe probe) {
        probes.remove(probe);
        engine.complete(probe);
    }

    /** Frees the senders that wait for a receive which, after Finalize has begun, will never come. */
    void refuseAll() {
        for (Envelope message : matcher.unexpectedMessages()) refuse(message);
    }

    private void refuse(Envelope message) {
        Conversation from = message.conversation();
        if (!message.wantsReply() || engine.finalizeStage < from.channel.role.endsAtStage) return;
        message.flags &= ~Wire.WANTS_REPLY;
        from.peer.outbox.control(Wire.REFUSED, message.id, 0);
        // Its sender may now use the id again.
        if (message.arrived == message.expected) message.forgetId();
    }

    private void answerProbes() {
        for (int i = 0; i < probes.size(); ) {
            if (answer(probes.get(i))) probes.remove(i);
            else i++;
        }
    }

    private boolean answer(Probe probe) {
        Channel channel = probe.channel();
        Envelope message = matcher.findUnexpected(channel.scope, probe.pattern, probe.key);
        if (message == null) return false;
        probe.found(message.conversation(), message.tag, message.sequence, message.total);
        if (probe.claims) {
            remove(message);
            channel.hold();
            probe.claimed = message;
        }
        engine.complete(probe);
        return true;
    }
}
