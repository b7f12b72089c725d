package io.mpit.core;

import static io.mpit.Unit.BYTES;
import static io.mpit.Unit.MESSAGES;
import static io.mpit.Unit.NANOSECONDS;

import io.mpit.Enumeration;
import io.mpit.Field;
import io.mpit.PvarClass;
import io.mpit.Unit;
import io.mpit.Verbosity;
import io.mpit.provider.Counter;
import io.mpit.provider.Distribution;
import io.mpit.provider.Gauge;
import io.mpit.provider.Kind;
import io.mpit.provider.Level;
import io.mpit.provider.Metric;
import io.mpit.provider.Polled;
import io.mpit.provider.Provider;
import io.mpit.provider.PvarBuilder;
import io.mpit.provider.SharedCounter;
import io.mpit.provider.TableWriter;
import io.mpit.provider.Topic;
import io.mpit.provider.WordArray;

/** The core's performance variables and tables. It is public so that it can be found as a service. */
public final class CoreVariables implements Provider {
    public static final Kind COMMUNICATOR = Kind.of("communicator");
    static final Kind PEER = Kind.of("peer");
    static final Kind ENDPOINT = Kind.of("endpoint");

    static final int THREAD_SLOTS = 128;
    static final Enumeration STATES = Enumeration.of("thread_state", ThreadState.values());
    static final Enumeration OPERATIONS = Enumeration.of("operation", Operation.values());

    static final Topic TRAFFIC = Topic.of("traffic", "The program's own point-to-point messages.");
    static final Topic MATCHING = Topic.of("matching", "Pairing messages with receives, and the queues of each.");
    static final Topic PROTOCOLS = Topic.of("protocols", "How messages travel, and the memory that they take.");
    static final Topic WAITING = Topic.of("waiting", "What threads are doing, and the time that they wait.");
    static final Topic RANK = Topic.of("rank", "This rank's place in its job.");

    private static final int TABLE_ROWS = 128;
    private static final String SHORT_WAITS =
            " The clock is read only once a wait has lasted about 2 microseconds, so shorter waits are not counted.";

    // Traffic.

    static final Metric<Counter> MESSAGES_SENT = traffic(
                    COMMUNICATOR, "comm_messages_sent", MESSAGES, "Point-to-point sends started.")
            .counter();
    static final Metric<Counter> BYTES_SENT = traffic(
                    COMMUNICATOR, "comm_bytes_sent", BYTES, "The data of point-to-point sends started.")
            .aggregate();
    static final Metric<Counter> MESSAGES_RECEIVED = traffic(
                    COMMUNICATOR, "comm_messages_received", MESSAGES, "Point-to-point receives completed.")
            .counter();
    static final Metric<Counter> BYTES_RECEIVED = traffic(
                    COMMUNICATOR, "comm_bytes_received", BYTES, "The data of point-to-point receives completed.")
            .aggregate();
    static final Metric<Counter> PEER_MESSAGES_SENT = traffic(
                    PEER, "comm_peer_messages_sent", MESSAGES, "Point-to-point sends started to a rank.")
            .counter();
    static final Metric<Counter> PEER_BYTES_SENT = traffic(
                    PEER, "comm_peer_bytes_sent", BYTES, "The data of point-to-point sends to a rank.")
            .aggregate();
    static final Metric<Counter> PEER_MESSAGES_RECEIVED = traffic(
                    PEER, "comm_peer_messages_received", MESSAGES, "Point-to-point messages received from a rank.")
            .counter();
    static final Metric<Counter> PEER_BYTES_RECEIVED = traffic(
                    PEER, "comm_peer_bytes_received", BYTES, "The point-to-point data received from a rank.")
            .aggregate();
    static final Metric<Distribution> MESSAGE_SIZE = traffic(
                    ENDPOINT, "comm_message_size", BYTES, "The sizes of the messages sent.")
            .costly()
            .histogram();
    static final Metric<Distribution> SEND_LATENCY = traffic(
                    ENDPOINT,
                    "comm_send_latency",
                    NANOSECONDS,
                    "The time from the start of a send until its buffer is free.")
            .costly()
            .histogram();
    static final Metric<Distribution> RECEIVE_LATENCY = traffic(
                    ENDPOINT,
                    "comm_receive_latency",
                    NANOSECONDS,
                    "The time from the start of a receive until its data is in.")
            .costly()
            .histogram();

    // Matching.

    static final Metric<Level> UNEXPECTED_LENGTH = MATCHING.pvar(
                    "comm_unexpected_queue_peak", "The most messages that have waited for a receive at once.")
            .peakOf(matching("comm_unexpected_queue_length", MESSAGES, "Messages that are waiting for a receive.")
                    .level());
    static final Metric<Level> POSTED_LENGTH = MATCHING.pvar(
                    "comm_posted_queue_peak", "The most receives that have waited for a message at once.")
            .peakOf(matching(
                            "comm_posted_queue_length", Unit.of("receives"), "Receives that are waiting for a message.")
                    .level());
    static final Metric<Counter> UNEXPECTED_MESSAGES = matching(
                    "comm_unexpected_messages", MESSAGES, "Messages that arrived before their receives.")
            .counter();
    static final Metric<Counter> UNEXPECTED_TIME = matching(
                    "comm_unexpected_queue_time",
                    NANOSECONDS,
                    "The time that messages have waited for their receives, added as each is matched.")
            .costly()
            .timer();
    static final Metric<Counter> POSTED_TIME = matching(
                    "comm_posted_queue_time",
                    NANOSECONDS,
                    "The time that receives have waited for their messages, added as each is matched.")
            .costly()
            .timer();
    static final Metric<Counter> WILDCARD_RECEIVES = matching(
                    "comm_wildcard_receives",
                    Unit.of("receives"),
                    "Receives started with ANY_SOURCE or ANY_TAG. While it is 0, matching has been exact.")
            .counter();
    static final Metric<Counter> MATCH_ATTEMPTS = matching(
                    "comm_match_attempts",
                    Unit.of("searches"),
                    "Searches of a queue that was not empty. Each is a hash look-up, however deep the queue.")
            .verbosity(Verbosity.TUNER_DETAIL)
            .counter();

    // Protocols.

    static final Metric<Counter> EAGER_MESSAGES = protocol(
                    "comm_eager_messages", MESSAGES, "The program's sends that did not wait for their receives.")
            .counter();
    static final Metric<Counter> RENDEZVOUS_MESSAGES = protocol(
                    "comm_rendezvous_messages",
                    MESSAGES,
                    "The program's sends that waited for their receives: large, synchronous or throttled ones.")
            .counter();
    static final Metric<Counter> THROTTLED_MESSAGES = protocol(
                    "comm_throttled_messages",
                    MESSAGES,
                    "Small sends that waited for their receives, because the receiver had reached comm_unexpected_limit.")
            .counter();
    static final Metric<Counter> SEND_STALLS = protocol(
                    "comm_send_stalls", MESSAGES, "Sends that were queued because the link to their receiver was full.")
            .counter();
    static final Metric<Counter> PIPELINED_BYTES = protocol(
                    "comm_pipelined_bytes", BYTES, "Data sent in pieces through a link once its receive had matched.")
            .aggregate();
    static final Metric<Counter> SHARED_COPY_BYTES = protocol(
                    "comm_shared_copy_bytes",
                    BYTES,
                    "Data that this rank copied straight to or from a peer's shared buffer.")
            .aggregate();
    static final Metric<Counter> KERNEL_COPY_BYTES = protocol(
                    "comm_kernel_copy_bytes", BYTES, "Data that this rank had the kernel copy to or from a peer.")
            .aggregate();
    static final Metric<Counter> COPY_FALLBACKS = protocol(
                    "comm_single_copy_fallbacks",
                    MESSAGES,
                    "Direct copies that the system did not permit. Their data went another way.")
            .counter();
    static final Metric<Level> UNEXPECTED_BYTES = PROTOCOLS
            .pvar("comm_unexpected_queue_bytes_peak", "The most data that has waited for its receives at once.")
            .peakOf(protocol(
                            "comm_unexpected_queue_bytes",
                            BYTES,
                            "The data held for messages that wait for their receives, those of collectives too.")
                    .level());
    static final Metric<Gauge> UNEXPECTED_MEMORY = protocol(
                    "comm_unexpected_memory",
                    BYTES,
                    "The off-heap memory, used or spare, for messages that wait for their receives.")
            .gauge(PvarClass.LEVEL);
    static final Metric<Polled> SHARED_BUFFER_BYTES = PROTOCOLS
            .pvar("comm_shared_buffer_bytes", "The shared memory in buffers that have not yet been collected.")
            .unit(BYTES)
            .verbosity(Verbosity.TUNER_BASIC)
            .polled(PvarClass.LEVEL);
    static final Metric<Polled> SHARED_BUFFER_FALLBACKS = PROTOCOLS
            .pvar(
                    "comm_shared_buffer_fallbacks",
                    "Large buffers that were made in private memory, because shared memory was short.")
            .unit(Unit.of("buffers"))
            .verbosity(Verbosity.TUNER_BASIC)
            .polled(PvarClass.COUNTER);

    // Waiting.

    static final Metric<WordArray> STATE_WORDS = stateWords();
    static final Metric<WordArray> THREAD_JAVA_IDS = threadIds("comm_thread_java_id", "Java id");
    static final Metric<WordArray> THREAD_OS_IDS = threadIds("comm_thread_os_id", "id in the operating system");
    static final Metric<Counter> WAIT_TIME = timer(
                    "comm_wait_time", "The time that threads have waited in the library." + SHORT_WAITS)
            .timer();
    static final Metric<Counter> WAIT_TIME_MESSAGE = timer(
                    "comm_wait_time_message", "The part of comm_wait_time spent waiting for a message.")
            .timer();
    static final Metric<Counter> WAIT_TIME_RECEIVER = timer(
                    "comm_wait_time_receiver", "The part of comm_wait_time that sends waited for their receivers.")
            .timer();
    static final Metric<Counter> WAIT_TIME_SPACE = timer(
                    "comm_wait_time_space", "The part of comm_wait_time that sends waited for room in a link.")
            .timer();
    static final Metric<Counter> WAIT_TIME_COLLECTIVE = timer(
                    "comm_wait_time_collective", "The part of comm_wait_time spent in collectives.")
            .timer();
    static final Metric<Counter> PEER_WAIT_TIME = WAITING.pvar(
                    "comm_peer_wait_time", "The part of comm_wait_time spent waiting for a given rank.")
            .per(PEER)
            .timer();
    static final Metric<SharedCounter> CALL_TIME = timer(
                    "comm_call_time", "The time that threads have spent in the library's calls, waits included.")
            .costly()
            .sharedTimer();
    static final Metric<Counter> SLEEPS = WAITING.pvar(
                    "comm_sleeps",
                    "Times that a waiting thread slept until a peer should wake it, for at most 0.1 s each.")
            .per(ENDPOINT)
            .verbosity(Verbosity.TUNER_BASIC)
            .counter();

    // The rank.

    static final Metric<Gauge> PHASE = RANK.pvar("comm_phase", "How far this rank has got, from Init to Finalize.")
            .states(Enumeration.of("phase", Endpoint.Phase.values()))
            .gauge(PvarClass.STATE);
    static final Metric<Gauge> THREAD_LEVEL = RANK.pvar(
                    "comm_thread_level", "The use of threads that the program has declared.")
            .states(Enumeration.of("thread_level", Endpoint.ThreadLevel.values()))
            .verbosity(Verbosity.USER_DETAIL)
            .gauge(PvarClass.STATE);
    static final Metric<Counter> PEERS_CONNECTED = RANK.pvar(
                    "comm_peers_connected", "Ranks that this one has made a link to, itself included.")
            .per(ENDPOINT)
            .unit(Unit.of("ranks"))
            .counter();
    static final Metric<Counter> FAILED_RANKS = RANK.pvar(
                    "comm_failed_ranks", "Ranks that this one knows to have failed.")
            .per(ENDPOINT)
            .unit(Unit.of("ranks"))
            .counter();
    static final Metric<Gauge> COLLECTIVES_BEGUN = RANK.pvar(
                    "comm_collectives_begun",
                    "Collectives begun on a communicator. A rank that lags here is missing from one.")
            .per(COMMUNICATOR)
            .verbosity(Verbosity.USER_DETAIL)
            .gauge(PvarClass.LEVEL);

    // What a waiter publishes before it sleeps. Peers are world ranks, and times are System.nanoTime.

    static final Metric<TableWriter> WAITS = WAITING.table(
            "comm_waits",
            "What each sleeping thread waits for, a row per request. A slot of -1 is a non-blocking collective that no"
                    + " thread waits for, and a lower one is a thread with no slot. With any set, one row's end is enough."
                    + " An instance is a collective's number on its communicator, or -1.",
            ENDPOINT,
            TABLE_ROWS,
            Field.of("slot"),
            Field.of("operation", OPERATIONS),
            Field.of("cause", STATES),
            Field.of("communicator"),
            Field.of("peer"),
            Field.of("tag"),
            Field.of("bytes", BYTES),
            Field.of("since", NANOSECONDS),
            Field.of("any"),
            Field.of("instance"));
    static final Metric<TableWriter> POSTED_ENVELOPES = envelopes("comm_posted_envelopes", "posted receives");
    static final Metric<TableWriter> UNEXPECTED_ENVELOPES =
            envelopes("comm_unexpected_envelopes", "unexpected messages");
    static final Metric<TableWriter> FRAMES = WAITING.table(
            "comm_frames",
            "The frames exchanged with each rank when a thread last slept. Where two ranks' counts agree, nothing is on"
                    + " its way between them.",
            ENDPOINT,
            8 * TABLE_ROWS,
            Field.of("peer"),
            Field.of("sent"),
            Field.of("received"));

    private static PvarBuilder traffic(Kind kind, String name, Unit unit, String description) {
        return TRAFFIC.pvar(name, description).per(kind).unit(unit);
    }

    private static PvarBuilder matching(String name, Unit unit, String description) {
        return MATCHING.pvar(name, description).per(COMMUNICATOR).unit(unit);
    }

    private static PvarBuilder protocol(String name, Unit unit, String description) {
        return PROTOCOLS.pvar(name, description).per(ENDPOINT).unit(unit).verbosity(Verbosity.TUNER_BASIC);
    }

    private static PvarBuilder timer(String name, String description) {
        return WAITING.pvar(name, description).per(ENDPOINT);
    }

    private static Metric<WordArray> stateWords() {
        Metric<WordArray> words = WAITING.pvar(
                        "comm_state_word",
                        "For each thread slot, in one load: comm_state in bits 0 to 7, comm_operation in bits 8 to 15"
                                + " and comm_state_peer in bits 32 to 63.")
                .verbosity(Verbosity.MPIDEV_BASIC)
                .array(PvarClass.GENERIC, THREAD_SLOTS);
        WAITING.pvar(
                        "comm_state",
                        "For each thread slot, whether the thread is outside the library, working in it, or waiting, and for what.")
                .states(STATES)
                .bitsOf(words, 0, Byte.SIZE);
        WAITING.pvar("comm_operation", "For each thread slot, the call that the thread is in.")
                .states(OPERATIONS)
                .verbosity(Verbosity.USER_DETAIL)
                .bitsOf(words, Call.OPERATION_SHIFT, Byte.SIZE);
        return WAITING.pvar(
                        "comm_state_peer",
                        "For each slot of a waiting thread, the world rank that it waits for, or -1 for any.")
                .verbosity(Verbosity.USER_DETAIL)
                .bitsOf(words, Call.PEER_SHIFT, Integer.SIZE);
    }

    private static Metric<WordArray> threadIds(String name, String what) {
        return WAITING.pvar(name, "For each thread slot, its thread's " + what + ", or 0.")
                .verbosity(Verbosity.MPIDEV_BASIC)
                .array(PvarClass.GENERIC, THREAD_SLOTS);
    }

    private static Metric<TableWriter> envelopes(String name, String what) {
        return MATCHING.table(
                name,
                "The oldest " + what + " when a thread last slept.",
                ENDPOINT,
                TABLE_ROWS,
                Field.of("communicator"),
                Field.of("peer"),
                Field.of("tag"),
                Field.of("bytes", BYTES),
                Field.of("since", NANOSECONDS));
    }
}
