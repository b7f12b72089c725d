package io.mpit.core;

import io.mpit.provider.Counter;
import io.mpit.provider.Published;
import io.mpit.provider.WriterLock;
import io.mpit.transport.TransportKind;
import java.util.Map;

/** One peer's values of the {@link CoreVariables}. The peer is named by its world rank. */
final class PeerMeters {
    final Counter messagesSent;
    final Counter bytesSent;
    final Counter messagesReceived;
    final Counter bytesReceived;
    final Counter waitTime;

    private final Published published;

    PeerMeters(WriterLock lock, int rank) {
        published = CoreVariables.PEER.publish(Integer.toString(rank), rank, lock, Map.of());
        messagesSent = CoreVariables.PEER_MESSAGES_SENT.of(published);
        bytesSent = CoreVariables.PEER_BYTES_SENT.of(published);
        messagesReceived = CoreVariables.PEER_MESSAGES_RECEIVED.of(published);
        bytesReceived = CoreVariables.PEER_BYTES_RECEIVED.of(published);
        waitTime = CoreVariables.PEER_WAIT_TIME.of(published);
    }

    void connected(TransportKind kind) {
        published.label("transport", kind.label());
    }

    void close() {
        published.close();
    }
}
