package io.mpit.exporters.perfetto;

import io.mpit.analysis.trace.Collective;
import io.mpit.analysis.trace.Message;
import io.mpit.analysis.trace.Scope;
import io.mpit.analysis.trace.Trace;
import io.mpit.analysis.trace.TraceGaps;
import io.mpit.analysis.trace.TraceListener;
import io.mpit.analysis.trace.TraceThread;
import io.mpit.sampler.trace.TraceHeader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongConsumer;

/** Turns a trace into a file for ui.perfetto.dev. */
public final class PerfettoExport {
    private PerfettoExport() {}

    /**
     * Writes the whole trace, and returns what it lacked. The file shows that too.
     *
     * @param progress hears how many of {@link Trace#bytes} have been read, now and then
     */
    public static TraceGaps write(Trace trace, OutputStream out, LongConsumer progress) throws IOException {
        try {
            return write(trace, new PacketWriter(out), progress);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private static TraceGaps write(Trace trace, PacketWriter packets, LongConsumer progress) throws IOException {
        for (TraceHeader header : trace.headers()) {
            packets.processTrack(processOf(header.rank()), "rank " + header.rank());
        }
        Trace.Summary summary = trace.read(new Tracks(packets, trace.size()), progress);
        for (String warning : summary.gaps().warnings()) {
            packets.instant(processOf(trace.headers().getFirst().rank()), summary.spanNanos(), warning);
        }
        packets.flush();
        return summary.gaps();
    }

    /** Real process ids would clash across machines, and Perfetto keeps 0 for the idle task. */
    private static int processOf(int rank) {
        return rank + 1;
    }

    /** Puts each event on its thread's track. */
    private static final class Tracks implements TraceListener {
        private final PacketWriter packets;
        private final Map<TraceThread, Integer> tracks = new HashMap<>();
        private final Map<TraceThread, String> sites = new HashMap<>();
        private int lastTrack;

        Tracks(PacketWriter packets, int size) {
            this.packets = packets;
            this.lastTrack = processOf(size - 1);
        }

        private int trackOf(TraceThread thread) {
            return tracks.computeIfAbsent(thread, _ -> {
                packets.threadTrack(++lastTrack, processOf(thread.rank()), thread.name());
                return lastTrack;
            });
        }

        @Override
        public void eventsDropped(int rank, long nanos, long count) {
            packets.annotate("count", count).instant(processOf(rank), nanos, "events dropped");
        }

        @Override
        public void entered(TraceThread thread, long nanos, Scope scope) {
            int track = trackOf(thread);
            if (scope.peer() >= 0) packets.annotate("peer", scope.peer());
            switch (scope.kind()) {
                case REGION -> packets.begin(track, nanos, "region", scope.name());
                case CALL -> packets.begin(track, nanos, "call", scope.name());
                case WAIT -> packets.begin(track, nanos, "wait", scope.name().replace('_', ' '));
            }
        }

        @Override
        public void left(TraceThread thread, long nanos, Scope scope) {
            String site = scope.kind() == Scope.Kind.CALL ? sites.remove(thread) : null;
            if (site != null) packets.annotate("site", site);
            packets.end(trackOf(thread), nanos);
        }

        @Override
        public void callSite(TraceThread thread, String site) {
            sites.put(thread, site);
        }

        @Override
        public void sendPosted(TraceThread thread, long nanos, Message message) {
            int track = trackOf(thread);
            describe(message).startArrow(message.id().digest()).instant(track, nanos, "message sent");
        }

        @Override
        public void receiveCompleted(TraceThread thread, long nanos, Message message, long request) {
            // Perfetto points an arrow from its earlier end, so it cannot end at a receive that was posted early.
            int track = trackOf(thread);
            describe(message).endArrow(message.id().digest()).instant(track, nanos, "message received");
        }

        private PacketWriter describe(Message message) {
            return packets.annotate("from", message.id().sender())
                    .annotate("to", message.id().receiver())
                    .annotate("tag", message.tag())
                    .annotate("bytes", message.bytes())
                    .annotate("communicator", message.id().communicator())
                    .annotate("sequence", message.id().sequence());
        }

        @Override
        public void collectiveBegan(TraceThread thread, long nanos, Collective collective) {
            int track = trackOf(thread);
            if (collective.root() >= 0) packets.annotate("root", collective.root());
            packets.annotate("communicator", collective.id().communicator())
                    .annotate("instance", collective.id().instance())
                    .annotate("bytes", collective.bytes())
                    .instant(track, nanos, collective.operation() + " begun");
        }

        @Override
        public void otherEvent(TraceThread thread, long nanos, String type, Map<String, Object> fields) {
            int track = trackOf(thread);
            fields.forEach(packets::annotate);
            packets.instant(track, nanos, type);
        }
    }
}
