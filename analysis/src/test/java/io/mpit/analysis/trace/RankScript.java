package io.mpit.analysis.trace;

import io.mpit.sampler.trace.RecordType;
import io.mpit.sampler.trace.TraceFormat;
import io.mpit.sampler.trace.TraceHeader;
import io.mpit.sampler.trace.TraceWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongUnaryOperator;

/** Writes the trace of an imagined rank. Times are true times, which the rank's clock may distort. */
final class RankScript {
    static final long WORLD = 0x7123_4567_89AB_CDEFL;

    private final TraceWriter writer;
    private final LongUnaryOperator clock;
    private final Map<RecordType, Integer> types = new HashMap<>();

    RankScript(Path directory, int rank, int size) throws IOException {
        this(directory, rank, size, "clock", nanos -> nanos, 0);
    }

    RankScript(Path directory, int rank, int size, String machine, LongUnaryOperator clock, long timeOfDayError)
            throws IOException {
        this.clock = clock;
        long epochNanos = 1_800_000_000_000_000_000L + timeOfDayError;
        writer = new TraceWriter(
                Files.newOutputStream(TraceFormat.file(directory, rank)),
                new TraceHeader(
                        "job", "id", rank, size, 100 + rank, machine, machine, clock.applyAsLong(0), epochNanos));
        thread(1);
        event(EventKind.COMMUNICATOR_MADE, 0, WORLD, size, rank);
    }

    void thread(long id) throws IOException {
        writer.thread(id, "thread-" + id);
    }

    void event(EventKind kind, long nanos, Object... values) throws IOException {
        event(kind.type, nanos, values);
    }

    void event(RecordType type, long nanos, Object... values) throws IOException {
        if (!types.containsKey(type)) types.put(type, writer.define(type));
        long[] bits = new long[values.length];
        for (int i = 0; i < values.length; i++) {
            bits[i] = values[i] instanceof String text ? writer.text(text) : ((Number) values[i]).longValue();
        }
        writer.event(types.get(type), clock.applyAsLong(nanos), bits);
    }

    void enter(long nanos, String operation) throws IOException {
        event(EventKind.CALL_ENTERED, nanos, operation);
    }

    void leave(long nanos, String operation) throws IOException {
        event(EventKind.CALL_LEFT, nanos, operation);
    }

    /** An event of an 8-byte message; the last field is the request or the handshake, where it has one. */
    void message(EventKind kind, long nanos, int peer, long sequence, long last) throws IOException {
        event(kind, nanos, WORLD, peer, sequence, 0, 8, last);
    }

    void send(long from, long to, int receiver, long sequence, boolean handshake) throws IOException {
        enter(from, "send");
        message(EventKind.SEND_POSTED, from, receiver, sequence, 0);
        message(EventKind.SEND_COMPLETED, to, receiver, sequence, handshake ? 1 : 0);
        leave(to, "send");
    }

    void receive(long from, long to, int sender, long sequence) throws IOException {
        enter(from, "recv");
        complete(to, sender, sequence);
        leave(to, "recv");
    }

    void complete(long nanos, int sender, long sequence) throws IOException {
        message(EventKind.MESSAGE_MATCHED, nanos, sender, sequence, 0);
        message(EventKind.RECEIVE_COMPLETED, nanos, sender, sequence, 0);
    }

    void collective(long from, long to, String operation, long instance) throws IOException {
        enter(from, operation);
        event(EventKind.COLLECTIVE_BEGUN, from, WORLD, instance, operation, -1, 8);
        event(EventKind.COLLECTIVE_ENDED, to, WORLD, instance, operation, -1, 8);
        leave(to, operation);
    }

    void end(long nanos) throws IOException {
        writer.end(clock.applyAsLong(nanos), true);
        writer.close();
    }

    void kill() throws IOException {
        writer.close();
    }
}
