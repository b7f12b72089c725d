package io.mpit.analysis.trace;

import io.mpit.sampler.trace.RecordType;
import io.mpit.sampler.trace.TraceFormatException;
import io.mpit.sampler.trace.TraceHeader;
import io.mpit.sampler.trace.TraceReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A cursor over one rank's file that turns its self-described events into the calls of a {@link TraceListener}. */
final class RankEvents {
    /** Far more than a job can send or drop, and small enough that sums of them do not overflow unnoticed. */
    private static final long MAX_COUNT = 1L << 46;

    private final TraceReader reader;
    private final RankThreads threads;
    private final int rank;

    private @Nullable Layout[] layouts = new Layout[0];
    private EventKind kind = EventKind.START;
    private int[] fields = new int[0];
    private long events;
    private long droppedEvents;

    /** Where a file's type keeps the fields that its kind reads. */
    private static final class Layout {
        final EventKind kind;
        final int[] fields;

        Layout(TraceReader reader) throws TraceFormatException {
            RecordType type = reader.type();
            kind = EventKind.named(type.name());
            fields = new int[kind.type.fields().size()];
            for (int i = 0; i < fields.length; i++) {
                RecordType.Field field = kind.type.fields().get(i);
                fields[i] = type.fields().indexOf(field);
                if (fields[i] < 0) throw reader.damaged(kind.type.name() + " lacks the field " + field.name());
            }
        }
    }

    RankEvents(TraceReader reader) {
        this.reader = reader;
        this.rank = reader.header().rank();
        this.threads = new RankThreads(rank);
    }

    /** Moves on. The events begin with a {@link EventKind#START} and end with an {@link EventKind#END}. */
    boolean advance() throws IOException {
        if (kind == EventKind.END) return false;
        if (!reader.next()) {
            kind = EventKind.END;
            return true;
        }
        int number = reader.typeNumber();
        if (number >= layouts.length) layouts = Arrays.copyOf(layouts, number + 1);
        Layout layout = layouts[number];
        if (layout == null) {
            layout = new Layout(reader);
            layouts[number] = layout;
        }
        kind = layout.kind;
        fields = layout.fields;
        events++;
        return true;
    }

    /** Tells a listener of the current event, as happening at a time on the job's clock. */
    void deliver(TraceListener listener, long jobNanos) throws IOException {
        switch (kind) {
            case START, RESUMED -> threads.resume(listener, jobNanos);
            case END, PAUSED -> threads.pause(listener, jobNanos);
            case DROPPED -> {
                long count = count(0);
                droppedEvents = Math.min(droppedEvents + count, MAX_COUNT);
                threads.abandonCalls(listener);
                listener.eventsDropped(rank, Math.max(0, jobNanos), count);
            }
            case COMMUNICATOR_NAMED -> listener.communicatorNamed(integer(0), text(1));
            default -> {
                TraceThread thread = threads.at(reader.threadId(), reader.threadName(), jobNanos);
                deliver(listener, thread);
            }
        }
    }

    private void deliver(TraceListener listener, TraceThread thread) throws IOException {
        switch (kind) {
            case REGION_ENTERED -> threads.enter(listener, thread, new Scope(Scope.Kind.REGION, text(0), -1));
            case REGION_LEFT -> threads.leave(listener, thread, Scope.Kind.REGION, text(0));
            case COMMUNICATOR_MADE -> listener.communicatorMade(thread, communicator(), communicatorSize(), member());
            default -> {
                // Another thread's event may slip in just after a pause.
                if (threads.isRecording()) deliverRecorded(listener, thread, thread.latestNanos);
            }
        }
    }

    private void deliverRecorded(TraceListener listener, TraceThread thread, long nanos) throws IOException {
        switch (kind) {
            case CALL_ENTERED -> threads.enter(listener, thread, new Scope(Scope.Kind.CALL, text(0), -1));
            case CALL_LEFT -> threads.leave(listener, thread, Scope.Kind.CALL, text(0));
            case WAIT_BEGUN -> threads.enter(listener, thread, new Scope(Scope.Kind.WAIT, text(0), (int) integer(1)));
            case WAIT_ENDED -> threads.leave(listener, thread, Scope.Kind.WAIT, null);
            case CALL_SITE -> listener.callSite(thread, text(0));
            case SEND_POSTED -> listener.sendPosted(thread, nanos, message());
            case SEND_COMPLETED -> listener.sendCompleted(thread, nanos, message(), integer(5) != 0);
            case RECEIVE_POSTED -> listener.receivePosted(thread, nanos, integer(0));
            case MESSAGE_QUEUED -> listener.messageQueued(thread, nanos, message());
            case MESSAGE_MATCHED -> listener.messageMatched(thread, nanos, message());
            case RECEIVE_COMPLETED -> listener.receiveCompleted(thread, nanos, message(), integer(5));
            case COLLECTIVE_BEGUN -> listener.collectiveBegan(thread, nanos, collective());
            case COLLECTIVE_ENDED -> listener.collectiveEnded(thread, nanos, collective());
            case OTHER -> listener.otherEvent(thread, nanos, reader.type().name(), allFields());
            default -> {
                // An arrival only orders the ranks, and a communicator's id is never used again once it is freed.
            }
        }
    }

    Message.Id messageId() throws TraceFormatException {
        int peer = within(1, 0, header().size() - 1, "a message's peer");
        return kind.followsSend()
                ? new Message.Id(communicator(), peer, rank, integer(2))
                : new Message.Id(communicator(), rank, peer, integer(2));
    }

    private Message message() throws TraceFormatException {
        return new Message(messageId(), (int) integer(3), count(4));
    }

    Collective collective() throws TraceFormatException {
        return new Collective(new Collective.Id(communicator(), integer(1)), text(2), (int) integer(3), count(4));
    }

    long communicator() {
        return integer(0);
    }

    int communicatorSize() throws TraceFormatException {
        return within(1, 1, header().size(), "a communicator's size");
    }

    private int member() throws TraceFormatException {
        return within(2, 0, communicatorSize() - 1, "a rank in a communicator");
    }

    private Map<String, Object> allFields() throws TraceFormatException {
        Map<String, Object> values = new LinkedHashMap<>();
        for (int i = 0; i < reader.type().fields().size(); i++) {
            values.put(reader.type().fields().get(i).name(), reader.value(i));
        }
        return values;
    }

    private int within(int field, int least, int most, String what) throws TraceFormatException {
        long value = integer(field);
        if (value < least || value > most) throw reader.damaged(what + " is out of range");
        return (int) value;
    }

    private long count(int field) throws TraceFormatException {
        long value = integer(field);
        if (value < 0 || value > MAX_COUNT) throw reader.damaged("a count is out of range");
        return value;
    }

    private long integer(int field) {
        return reader.integer(fields[field]);
    }

    private String text(int field) throws TraceFormatException {
        return reader.text(fields[field]);
    }

    EventKind kind() {
        return kind;
    }

    /** Returns the current event's time since this rank began recording. */
    long nanos() {
        return reader.nanos();
    }

    /** Returns the latest time on the job's clock that has been delivered. */
    long latestNanos() {
        return threads.latestNanos();
    }

    int rank() {
        return rank;
    }

    TraceHeader header() {
        return reader.header();
    }

    TraceReader.Ending ending() {
        return reader.ending();
    }

    long bytesRead() {
        return reader.bytesRead();
    }

    long events() {
        return events;
    }

    long droppedEvents() {
        return droppedEvents;
    }
}
