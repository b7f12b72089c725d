package io.mpit.transport;

import io.mpit.provider.Counter;
import io.mpit.provider.Published;
import java.util.Map;

/** One transport's values of the {@link TransportVariables}. */
final class TransportMeters {
    final Counter doorbells;
    final Counter refusals;
    final Counter ringFallbacks;

    private final Published published;

    TransportMeters(TransportOptions options) {
        published = TransportVariables.TRANSPORT.publish(options.name(), 0, options.lock(), Map.of());
        doorbells = TransportVariables.DOORBELLS.of(published);
        refusals = TransportVariables.REFUSALS.of(published);
        ringFallbacks = TransportVariables.RING_FALLBACKS.of(published);
    }

    void close() {
        published.close();
    }
}
