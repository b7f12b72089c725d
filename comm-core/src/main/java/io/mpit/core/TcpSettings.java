package io.mpit.core;

import io.mpit.Scope;
import io.mpit.Verbosity;
import io.mpit.job.Job;
import io.mpit.provider.CvarBuilder;
import io.mpit.provider.Provider;
import io.mpit.provider.Setting;
import io.mpit.provider.Topic;
import io.mpit.transport.TcpOptions;
import java.time.Duration;

/** The control variables of TCP between ranks. It is public only so that it can be found as a service. */
public final class TcpSettings implements Provider {
    /** Over a network, waiting for the receive costs more than copying this much. */
    private static final long EAGER_LIMIT = 64 << 10;

    private static final Topic TCP = Topic.of("tcp", "Reaching ranks over the network.");

    static final Setting<String> INTERFACE = cvar(
                    "comm_tcp_interface",
                    "Where a rank listens: interfaces (eth0), addresses or subnets (10.1.0.0/16), with commas. If"
                            + " empty, loopback for a job on one machine, and otherwise every interface that is up.")
            .text("");

    static final Setting<Long> LINKS = cvar(
                    "comm_tcp_links", "Over how many connections the messages to one rank are striped.")
            .range(1, TcpOptions.MAX_LINKS)
            .integer(1);

    static final Setting<Duration> TIMEOUT = cvar(
                    "comm_tcp_timeout",
                    "How long a rank's machine may give no answer before the link counts as cut. The machine of a"
                            + " rank that is stopped or collecting garbage still answers.")
            .range(TcpOptions.MIN_TIMEOUT.toNanos(), TcpOptions.MAX_TIMEOUT.toNanos())
            .duration(TcpOptions.DEFAULT_TIMEOUT);

    static final Setting<Duration> COALESCING = cvar(
                    "comm_tcp_coalescing",
                    "How long a small message in a burst may wait for others to share its write, if the rank does not"
                            + " wait or test first. With 0, each is written at once.")
            .range(0, Duration.ofSeconds(1).toNanos())
            .duration(TcpOptions.DEFAULT_COALESCING);

    static final Setting<Long> DELAY_SEED = cvar(
                    "comm_tcp_delay_seed",
                    "For testing order: unless it is 0, it decides which writes are held back, for up to 2 ms each.")
            .verbosity(Verbosity.MPIDEV_BASIC)
            .integer(0);

    /** Whether some of the job's ranks may be out of reach of shared memory. If not, no port is opened. */
    static boolean areNeededBy(Job job) {
        if (job.size() == 1) return false;
        return switch (CoreSettings.TRANSPORTS.get()) {
            case TCP -> true;
            case SHM -> false;
            case AUTO -> spansMachines(job) || !CoreSettings.NODE_NAME.get().isEmpty();
        };
    }

    static void adaptDefaultsTo(Job job) {
        if (areNeededBy(job)) CoreSettings.EAGER_LIMIT.setUnlessGiven(EAGER_LIMIT);
    }

    static TcpOptions applyTo(TcpOptions options, Job job) {
        if (!INTERFACE.get().isBlank()) {
            options.interfaces(INTERFACE.get());
        } else if (spansMachines(job)) {
            options.interfaces(TcpOptions.ALL_INTERFACES);
        }
        return options.links((int) LINKS.asLong())
                .timeout(TIMEOUT.get())
                .coalescing(COALESCING.get())
                .delaySeed(DELAY_SEED.asLong());
    }

    private static boolean spansMachines(Job job) {
        return job.localSize() < job.size();
    }

    private static CvarBuilder cvar(String name, String description) {
        return TCP.cvar(name, description).scope(Scope.READONLY).verbosity(Verbosity.TUNER_BASIC);
    }
}
