package io.mpit.transport;

import io.mpit.provider.Counter;
import io.mpit.provider.Level;
import io.mpit.provider.Published;
import io.mpit.provider.SharedCounter;
import java.util.Map;

/** One transport's values of the {@link TransportVariables}. */
final class TransportMeters {
    final Counter doorbells;
    final SharedCounter refusals;
    final Counter ringFallbacks;
    final Counter outOfSequence;
    final Level tcpConnections;
    final Counter tcpFramesSent;
    final Counter tcpWrites;
    final Counter tcpTimedFlushes;
    final Counter tcpBytesSent;
    final Counter tcpBytesReceived;

    private final Published published;

    TransportMeters(TransportOptions options) {
        published = TransportVariables.TRANSPORT.publish(options.name(), 0, options.lock(), Map.of());
        doorbells = TransportVariables.DOORBELLS.of(published);
        refusals = TransportVariables.REFUSALS.of(published);
        ringFallbacks = TransportVariables.RING_FALLBACKS.of(published);
        outOfSequence = TransportVariables.OUT_OF_SEQUENCE.of(published);
        tcpConnections = TransportVariables.TCP_CONNECTIONS.of(published);
        tcpFramesSent = TransportVariables.TCP_FRAMES_SENT.of(published);
        tcpWrites = TransportVariables.TCP_WRITES.of(published);
        tcpTimedFlushes = TransportVariables.TCP_TIMED_FLUSHES.of(published);
        tcpBytesSent = TransportVariables.TCP_BYTES_SENT.of(published);
        tcpBytesReceived = TransportVariables.TCP_BYTES_RECEIVED.of(published);
    }

    void close() {
        published.close();
    }
}
