package io.mpit.core;

import io.mpit.Scope;
import io.mpit.Verbosity;
import io.mpit.provider.CvarBuilder;
import io.mpit.provider.Provider;
import io.mpit.provider.Setting;
import io.mpit.provider.Topic;
import io.mpit.transport.TransportKind;
import io.mpit.transport.TransportOptions;
import java.time.Duration;
import java.util.Set;

/** The core's control variables. It is public only so that it can be found as a service. */
public final class CoreSettings implements Provider {
    /** The links that ranks may use between them. */
    enum Transports {
        AUTO,
        SHM,
        TCP
    }

    static final int MAX_EAGER_LIMIT = 64 << 20;

    private static final Topic PROTOCOLS = CoreVariables.PROTOCOLS;
    private static final Topic REPLAY = Topic.of("replay", "Recording and repeating what timing decided.");

    static final Setting<Long> EAGER_LIMIT = PROTOCOLS
            .cvar(
                    "comm_eager_limit",
                    "The largest message that is sent without waiting for its receive. The sender's value decides."
                            + " In a job that uses TCP, the default is 64 KiB.")
            .range(0, MAX_EAGER_LIMIT)
            .size(8 << 10);

    static final Setting<Long> UNEXPECTED_LIMIT = PROTOCOLS
            .cvar(
                    "comm_unexpected_limit",
                    "The memory that eager messages may take while they wait for their receives, shared equally among"
                            + " the ranks. Past its share, a sender's data stays with it. Start all ranks with one value.")
            .scope(Scope.ALL_EQ)
            .range(0, 1L << 40)
            .size(32 << 20);

    static final Setting<Long> KERNEL_COPY_MIN = tuning(
                    "comm_kernel_copy_min",
                    "The smallest message between off-heap buffers that the kernel copies from process to process.")
            .size(128 << 10);

    static final Setting<Long> SPLIT_COPY_MIN = tuning(
                    "comm_split_copy_min", "The smallest direct copy of which the sender is asked to do half.")
            .size(128 << 10);

    static final Setting<Boolean> SINGLE_COPY = tuning(
                    "comm_single_copy",
                    "Whether large messages may go straight from buffer to buffer. If not, they go through the ring.")
            .flag(true);

    static final Setting<Long> SHARED_BUFFER_LIMIT = tuning(
                    "comm_shared_buffer_limit",
                    "The shared memory for the buffers of MPI.newByteBuffer and its kin. Past it they are private.")
            .scope(Scope.READONLY)
            .range(0, 512L << 30)
            .size(1 << 30);

    static final Setting<Long> RING_SIZE = tuning(
                    "comm_ring_size",
                    "The size of the ring to each rank on this machine, rounded to a power of two from 16 KiB. With 0"
                            + " it is 256 KiB, or down to 32 KiB if there are many ranks.")
            .scope(Scope.READONLY)
            .range(0, TransportOptions.MAX_RING_BYTES)
            .size(0);

    static final Setting<Transports> TRANSPORTS = tuning(
                    "comm_transports",
                    "How ranks reach each other. With auto, by shared memory on one machine and TCP between machines.")
            .scope(Scope.READONLY)
            .choice(Transports.AUTO);

    static final Setting<String> NODE_NAME = tuning(
                    "comm_node_name",
                    "This machine's name, by default its host name. Ranks that give the same name share memory.")
            .scope(Scope.READONLY)
            .text("");

    static final Setting<Duration> SPIN_LIMIT = CoreVariables.WAITING
            .cvar(
                    "comm_spin_limit",
                    "How long a waiting thread polls before it sleeps; a tenth of this with more ranks than cores.")
            .verbosity(Verbosity.TUNER_BASIC)
            .duration(Duration.ofMillis(2));

    static final Setting<String> RECORD_DIR = REPLAY.cvar(
                    "comm_record_dir", "The folder in which to log what wildcards, probes and tests found.")
            .scope(Scope.READONLY)
            .text("");

    static final Setting<String> REPLAY_DIR = REPLAY.cvar(
                    "comm_replay_dir", "The folder of a log from comm_record_dir, whose choices are to be repeated.")
            .scope(Scope.READONLY)
            .text("");

    static final Setting<Boolean> ALLOW_OVERTAKING =
            hint("mpi_assert_allow_overtaking", "does not need its messages to match in the order sent");
    static final Setting<Boolean> NO_ANY_TAG = hint("mpi_assert_no_any_tag", "uses no ANY_TAG");
    static final Setting<Boolean> NO_ANY_SOURCE = hint("mpi_assert_no_any_source", "uses no ANY_SOURCE");
    static final Setting<Boolean> EXACT_LENGTH = hint("mpi_assert_exact_length", "fills every receive exactly");

    static boolean usesKernelCopy(long bytes) {
        return bytes >= KERNEL_COPY_MIN.asLong();
    }

    static boolean splitsCopy(long bytes) {
        return bytes >= SPLIT_COPY_MIN.asLong();
    }

    static TransportOptions applyTo(TransportOptions options) {
        if (!NODE_NAME.get().isEmpty()) options.node(NODE_NAME.get());
        if (TRANSPORTS.get() == Transports.SHM) options.kinds(Set.of(TransportKind.SHARED_MEMORY));
        if (TRANSPORTS.get() == Transports.TCP) options.kinds(Set.of(TransportKind.TCP));
        return options.ringBytes((int) RING_SIZE.asLong());
    }

    private static CvarBuilder tuning(String name, String description) {
        return PROTOCOLS.cvar(name, description).verbosity(Verbosity.TUNER_BASIC);
    }

    private static Setting<Boolean> hint(String name, String promise) {
        return CoreVariables.MATCHING
                .cvar(name, "Whether the program has promised that on this communicator it " + promise + ".")
                .per(CoreVariables.COMMUNICATOR)
                .scope(Scope.READONLY)
                .verbosity(Verbosity.USER_DETAIL)
                .flag(false);
    }
}
