package io.mpit.core;

import io.mpit.Piggyback;
import io.mpit.provider.Counter;
import io.mpit.provider.Emitter;
import io.mpit.provider.Gauge;
import io.mpit.provider.Level;
import io.mpit.provider.Published;

/**
 * Tells tools what happens to the program's messages on one communicator, by variables and events. The methods that
 * report a completion run outside the lock, and the rest under it. The library's own channels have no meters.
 */
final class ChannelMeters {
    final Gauge collectivesBegun;

    private final Engine engine;
    private final EndpointMeters endpoint;
    private final long communicator;
    private final Matcher.Scope scope;
    private final Counter messagesSent;
    private final Counter bytesSent;
    private final Counter messagesReceived;
    private final Counter bytesReceived;
    private final Level unexpectedLength;
    private final Level postedLength;
    private final Counter unexpectedMessages;
    private final Counter unexpectedTime;
    private final Counter postedTime;
    private final Counter wildcardReceives;
    private final Counter matchAttempts;

    ChannelMeters(Engine engine, Channel channel, Published published) {
        this.engine = engine;
        endpoint = engine.meters;
        communicator = channel.communicatorId();
        scope = channel.scope;
        collectivesBegun = CoreVariables.COLLECTIVES_BEGUN.of(published);
        messagesSent = CoreVariables.MESSAGES_SENT.of(published);
        bytesSent = CoreVariables.BYTES_SENT.of(published);
        messagesReceived = CoreVariables.MESSAGES_RECEIVED.of(published);
        bytesReceived = CoreVariables.BYTES_RECEIVED.of(published);
        unexpectedLength = CoreVariables.UNEXPECTED_LENGTH.of(published);
        postedLength = CoreVariables.POSTED_LENGTH.of(published);
        unexpectedMessages = CoreVariables.UNEXPECTED_MESSAGES.of(published);
        unexpectedTime = CoreVariables.UNEXPECTED_TIME.of(published);
        postedTime = CoreVariables.POSTED_TIME.of(published);
        wildcardReceives = CoreVariables.WILDCARD_RECEIVES.of(published);
        matchAttempts = CoreVariables.MATCH_ATTEMPTS.of(published);
    }

    void countSend(Send send, Peer peer) {
        messagesSent.increment();
        bytesSent.add(send.bytes);
        peer.meters.messagesSent.increment();
        peer.meters.bytesSent.add(send.bytes);
        (send.wantsReply() ? endpoint.rendezvousMessages : endpoint.eagerMessages).increment();
        if (CoreVariables.MESSAGE_SIZE.enabled()) endpoint.messageSize.record(send.bytes);
    }

    void sendPosted(Send send, Peer peer) {
        if (CoreVariables.SEND_LATENCY.enabled()) send.startedNanos = System.nanoTime();
        send.reportDue = CoreEvents.SEND_COMPLETED.enabled();
        stage(CoreEvents.SEND_POSTED, peer.rank, send.tag, send.bytes, send.sequence, 0);
    }

    void sendCompleted(Send send) {
        CoreEvents.SEND_COMPLETED.emit(
                communicator, send.peerRank(), send.tag, send.bytes, send.sequence, send.wantsReply() ? 1 : 0);
    }

    void receivePosted(Receive receive) {
        receive.number = ++endpoint.receivesPosted;
        if ((receive.pattern & Matcher.ANY_SOURCE_AND_TAG) != 0) wildcardReceives.increment();
        if (scope.unexpected() > 0) matchAttempts.increment();
        boolean timed = CoreVariables.RECEIVE_LATENCY.enabled() || CoreVariables.POSTED_TIME.enabled();
        receive.since = timed ? System.nanoTime() : 0;
        receive.timed = timed;
        stage(CoreEvents.RECEIVE_POSTED, receive.peerRank, receive.tag, receive.payload.bytes(), receive.number, 0);
    }

    void posted() {
        postedLength.increment();
    }

    void withdrawn(Receive receive) {
        postedLength.decrement();
        if (receive.timed && CoreVariables.POSTED_TIME.enabled()) postedTime.add(System.nanoTime() - receive.since);
    }

    void arrived(Conversation from, int tag, long bytes, long sequence) {
        if (scope.posted() > 0) matchAttempts.increment();
        stage(CoreEvents.MESSAGE_ARRIVED, from.peer.rank, tag, bytes, sequence, 0);
    }

    void queued(Envelope message) {
        unexpectedMessages.increment();
        unexpectedLength.increment();
        message.timed = CoreVariables.UNEXPECTED_TIME.enabled();
        if (message.timed) message.since = System.nanoTime();
        int sender = message.conversation().peer.rank;
        stage(CoreEvents.MESSAGE_QUEUED, sender, message.tag, message.total, message.sequence, 0);
    }

    void dequeued(Envelope message) {
        unexpectedLength.decrement();
        if (message.timed) unexpectedTime.add(System.nanoTime() - message.since);
    }

    void matched(Receive receive) {
        stage(
                CoreEvents.MESSAGE_MATCHED,
                receive.peerRank,
                receive.tag,
                receive.total,
                receive.sequence,
                receive.number);
    }

    void received(Receive receive, Peer peer) {
        messagesReceived.increment();
        bytesReceived.add(receive.bytes);
        peer.meters.messagesReceived.increment();
        peer.meters.bytesReceived.add(receive.bytes);
        if (receive.timed && CoreVariables.RECEIVE_LATENCY.enabled()) {
            endpoint.receiveLatency.record(System.nanoTime() - receive.since);
        }
        receive.reportDue = CoreEvents.RECEIVE_COMPLETED.enabled() || (receive.flags & Wire.HAS_PIGGYBACK) != 0;
    }

    void receiveCompleted(Receive receive) {
        Piggyback hook = Piggyback.installed();
        if (hook != null && (receive.flags & Wire.HAS_PIGGYBACK) != 0) {
            hook.incoming(communicator, receive.peerRank, engine.rank, receive.sequence, receive.piggyback);
        }
        CoreEvents.RECEIVE_COMPLETED.emit(
                communicator, receive.peerRank, receive.tag, receive.total, receive.sequence, receive.number);
    }

    private void stage(Emitter event, int peer, int tag, long bytes, long fifth, long sixth) {
        if (event.enabled()) engine.stage.add(event, communicator, peer, tag, bytes, fifth, sixth);
    }
}
