package io.mpit.transport;

import io.mpit.Verbosity;
import io.mpit.provider.Counter;
import io.mpit.provider.Kind;
import io.mpit.provider.Metric;
import io.mpit.provider.Provider;
import io.mpit.provider.PvarBuilder;
import io.mpit.provider.Topic;

/** What transports publish. It is public only so that it can be found as a service. */
public final class TransportVariables implements Provider {
    static final Kind TRANSPORT = Kind.of("transport");

    private static final Topic TOPIC = Topic.of("transport", "Moving bytes to peers.");

    static final Metric<Counter> DOORBELLS = pvar(
                    "transport_doorbells", "Times that a sleeping peer was woken, at the cost of a system call.")
            .counter();

    static final Metric<Counter> REFUSALS = pvar(
                    "transport_refused_connections",
                    "Connections turned away: strangers, wrong secrets and other protocol versions.")
            .counter();

    static final Metric<Counter> RING_FALLBACKS = pvar(
                    "transport_ring_fallbacks",
                    "Rings that were made in the temporary folder, because shared memory had no room.")
            .counter();

    private static PvarBuilder pvar(String name, String description) {
        return TOPIC.pvar(name, description).per(TRANSPORT).verbosity(Verbosity.TUNER_BASIC);
    }
}
