package io.mpit.core;

import io.mpit.provider.TableWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Publishes what the sleeping threads wait for and what is queued, so that a hang can be explained from outside. */
final class WaitRecord {
    /** Takes the things that a request waits for. */
    interface Rows {
        void add(ThreadState cause, Channel channel, int peer, int tag, long bytes);

        default void addSteps(@Nullable CollectiveCall collective, List<? extends Request> steps) {
            for (Request step : steps) {
                if (!step.isDone()) step.describe(this);
            }
        }
    }

    private static final long STALE_NANOS = 100_000_000;

    /** Listing deep queues is slow, so it may take only this share of the time. */
    private static final int LISTING_TIME_DIVISOR = 20;

    private final Engine engine;
    private final Writer writer = new Writer();
    private @Nullable Tables tables;
    private long written;
    private long listed;
    private long listingNanos;

    private record Tables(TableWriter waits, TableWriter posted, TableWriter unexpected, TableWriter frames) {}

    WaitRecord(Engine engine) {
        this.engine = engine;
    }

    /** The requests of a sleeping call, done or not. */
    static List<Request> awaitedBy(Call call) {
        if (call.severalCount == 0) return call.awaited == null ? List.of() : List.of(call.awaited);
        List<Request> requests = new ArrayList<>(call.severalCount);
        for (int i = 0; i < call.severalCount; i++) {
            Request request = call.several[i];
            if (request != null) requests.add(request);
        }
        return requests;
    }

    boolean isStale(long now) {
        return now - written > STALE_NANOS;
    }

    /** A reader that finds waits can trust the other tables, so the waits are taken down while those change. */
    void write(Collection<Call> sleepers, long now) {
        written = now;
        writeWaits(List.of());
        if (now - listed >= listingNanos * LISTING_TIME_DIVISOR || listingNanos == 0) {
            writePosted(tables().posted, now);
            writeUnexpected(tables().unexpected, now);
            listed = System.nanoTime();
            listingNanos = listed - now;
        }
        TableWriter frames = tables().frames;
        frames.begin();
        for (Peer peer : engine.peers.all()) {
            frames.row().put(peer.rank).put(peer.outbox.framesSent()).put(peer.framesReceived);
        }
        frames.end();
        writeWaits(sleepers);
    }

    void writeWaits(Collection<Call> sleepers) {
        TableWriter waits = tables().waits;
        waits.begin();
        int described = 0;
        for (Call call : sleepers) {
            if (waits.isFull()) break;
            described++;
            writer.call = call;
            writer.collective = call.inCollective ? call.collective : null;
            for (Request request : awaitedBy(call)) {
                if (!request.isDone()) request.describe(writer);
            }
        }
        waits.omit(sleepers.size() - described);
        writer.call = null;
        if (!sleepers.isEmpty()) {
            for (Task task : engine.tasks.unfinished()) {
                if (task.sleeper == null) task.describe(writer);
            }
        }
        waits.end();
    }

    private void writePosted(TableWriter table, long now) {
        table.begin();
        for (Receive receive : engine.matcher.postedReceives()) {
            Channel channel = receive.channel();
            if (channel.role != Channel.Role.PROGRAM) continue;
            if (receive.since == 0) receive.since = now;
            table.row().put(channel.communicatorId()).put(receive.peerRank).put(receive.tag);
            table.put(receive.payload.bytes()).put(receive.since);
        }
        table.end();
    }

    private void writeUnexpected(TableWriter table, long now) {
        table.begin();
        for (Envelope message : engine.matcher.unexpectedMessages()) {
            Conversation from = message.conversation();
            if (from.channel.role != Channel.Role.PROGRAM) continue;
            if (message.since == 0) message.since = now;
            table.row().put(from.channel.communicatorId()).put(from.peer.rank).put(message.tag);
            table.put(message.total).put(message.since);
        }
        table.end();
    }

    private Tables tables() {
        if (tables == null) {
            tables = new Tables(
                    engine.meters.table(CoreVariables.WAITS),
                    engine.meters.table(CoreVariables.POSTED_ENVELOPES),
                    engine.meters.table(CoreVariables.UNEXPECTED_ENVELOPES),
                    engine.meters.table(CoreVariables.FRAMES));
        }
        return tables;
    }

    private final class Writer implements Rows {
        /** Null for the steps of a task that nobody waits for. */
        @Nullable
        Call call;

        @Nullable
        CollectiveCall collective;

        @Override
        public void add(ThreadState cause, Channel channel, int peer, int tag, long bytes) {
            // A thread that has no slot still needs a number of its own.
            long slot = call == null ? -1 : call.slot() != ThreadSlots.NONE ? call.slot() : -1 - call.thread.threadId();
            int operation = collective != null ? collective.operation.code() : call == null ? 0 : call.operation();
            TableWriter row = tables().waits.row();
            row.put(slot).put(operation).put(cause.code()).put(channel.communicatorId());
            row.put(peer).put(tag).put(bytes).put(call == null ? written : call.waitingSince);
            row.put(call != null && call.any ? 1 : 0).put(collective == null ? -1 : collective.instance);
        }

        @Override
        public void addSteps(@Nullable CollectiveCall ofTask, List<? extends Request> steps) {
            CollectiveCall ofCall = collective;
            collective = ofTask;
            Rows.super.addSteps(ofTask, steps);
            collective = ofCall;
        }
    }
}
