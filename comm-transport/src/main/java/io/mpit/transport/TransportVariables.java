package io.mpit.transport;

import io.mpit.Unit;
import io.mpit.Verbosity;
import io.mpit.provider.Counter;
import io.mpit.provider.Kind;
import io.mpit.provider.Level;
import io.mpit.provider.Metric;
import io.mpit.provider.Provider;
import io.mpit.provider.PvarBuilder;
import io.mpit.provider.SharedCounter;
import io.mpit.provider.Topic;

/** What transports publish. It is public only so that it can be found as a service. */
public final class TransportVariables implements Provider {
    static final Kind TRANSPORT = Kind.of("transport");

    private static final Topic TOPIC = Topic.of("transport", "Moving bytes to peers.");

    static final Metric<Counter> DOORBELLS = pvar(
                    "transport_doorbells", "Times that a sleeping peer was woken, at the cost of a system call.")
            .counter();

    static final Metric<SharedCounter> REFUSALS = pvar(
                    "transport_refused_connections",
                    "Connections turned away: strangers, wrong secrets and other protocol versions.")
            .sharedCounter();

    static final Metric<Counter> RING_FALLBACKS = pvar(
                    "transport_ring_fallbacks",
                    "Rings that were made in the temporary folder, because shared memory had no room.")
            .counter();

    static final Metric<Counter> OUT_OF_SEQUENCE = pvar(
                    "comm_out_of_sequence",
                    "Frames that came early on one of a peer's TCP links, and were parked until their turn.")
            .counter();

    static final Metric<Level> TCP_CONNECTIONS = pvar(
                    "transport_tcp_connections",
                    "Open TCP connections: for each peer, its links and a silent one that notices a cut.")
            .level();

    static final Metric<Counter> TCP_FRAMES_SENT = pvar(
                    "transport_tcp_frames_sent", "Frames sent over TCP: messages, their fragments and control frames.")
            .counter();

    static final Metric<Counter> TCP_WRITES = pvar(
                    "transport_tcp_writes", "Writes to TCP sockets. Coalescing makes them fewer than the frames.")
            .counter();

    static final Metric<Counter> TCP_TIMED_FLUSHES = pvar(
                    "transport_tcp_timed_flushes",
                    "Writes made by a background thread, because the sender went on computing.")
            .counter();

    static final Metric<Counter> TCP_BYTES_SENT = pvar(
                    "transport_tcp_bytes_sent", "Bytes written to TCP sockets, with the frames' headers.")
            .unit(Unit.BYTES)
            .aggregate();

    static final Metric<Counter> TCP_BYTES_RECEIVED = pvar(
                    "transport_tcp_bytes_received", "Bytes read from TCP sockets, with the frames' headers.")
            .unit(Unit.BYTES)
            .aggregate();

    private static PvarBuilder pvar(String name, String description) {
        return TOPIC.pvar(name, description).per(TRANSPORT).verbosity(Verbosity.TUNER_BASIC);
    }
}
