package io.mpit.sampler.trace;

import io.mpit.Binding;
import io.mpit.Event;
import io.mpit.EventCallback;
import io.mpit.EventType;
import io.mpit.Field;
import io.mpit.Mpit;
import io.mpit.MpitObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Turns events into a trace's records: spells out their names, and leaves out what falls in a pause. */
final class Transcriber implements EventCallback {
    private static final Set<String> RECORDED_WHILE_PAUSED =
            Set.of("region_entered", "region_left", "comm_communicator_made", "comm_communicator_freed");

    private final Mpit mpit;
    private final TraceWriter writer;
    private final SlowCallSites sites;
    private final ThreadNames threadNames = new ThreadNames();
    private final long[] values = new long[EventType.MAX_FIELDS];

    /** By the index of the event's type; each is defined in the file when it first occurs. */
    private final @Nullable Form[] forms;

    private final int profileControl;
    private final int paused;
    private final int resumed;
    private final int dropped;
    private final int communicatorNamed;

    private boolean recording = true;
    private long threadId = -1;
    private long latestNanos;
    private long droppedBefore;

    /** How the events of one type are written. */
    private static final class Form {
        int number;
        boolean whilePaused;
        TextField[] texts = new TextField[0];
    }

    private record TextField(int index, LongFunction<String> names) {}

    Transcriber(Mpit mpit, TraceWriter writer, SlowCallSites sites) throws IOException {
        this.mpit = mpit;
        this.writer = writer;
        this.sites = sites;
        forms = new Form[mpit.events().size()];
        profileControl = mpit.event("profile_control").index();
        paused = writer.define(RecordType.PAUSED);
        resumed = writer.define(RecordType.RESUMED);
        dropped = writer.define(RecordType.DROPPED);
        communicatorNamed = writer.define(RecordType.COMMUNICATOR_NAMED);
    }

    /** Records what was so before anyone listened: the communicators' names, and the regions around {@code Init}. */
    void begin(long nanos, long thread, List<String> regions) throws IOException {
        latestNanos = nanos;
        switchTo(thread);
        name(mpit.objects(Binding.COMMUNICATOR));
        for (int depth = 0; depth < regions.size(); depth++) {
            int entered = formOf(mpit.event("region_entered")).number;
            writer.event(entered, nanos, writer.text(regions.get(depth)), depth);
        }
    }

    void name(List<MpitObject> communicators) throws IOException {
        for (MpitObject communicator : communicators) {
            writer.event(communicatorNamed, latestNanos, communicator.id(), writer.text(communicator.name()));
        }
    }

    @Override
    public void onEvent(Event event) {
        try {
            write(event);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void write(Event event) throws IOException {
        EventType type = event.type();
        latestNanos = event.timestamp();
        if (type.index() == profileControl) {
            setRecording(event.get(0) != 0);
            return;
        }
        Form form = formOf(type);
        if (!recording && !form.whilePaused) return;
        if (event.threadId() != threadId) switchTo(event.threadId());
        event.copyTo(values);
        for (TextField text : form.texts) values[text.index] = writer.text(text.names.apply(values[text.index]));
        writer.event(form.number, latestNanos, values);
    }

    private void setRecording(boolean wanted) throws IOException {
        if (wanted != recording) writer.event(wanted ? resumed : paused, latestNanos);
        recording = wanted;
    }

    private void switchTo(long thread) throws IOException {
        threadId = thread;
        writer.thread(thread, threadNames.of(thread));
    }

    /** Records any rise in the count of events that found the ring full. */
    void droppedSoFar(long count) throws IOException {
        if (count > droppedBefore) writer.event(dropped, latestNanos, count - droppedBefore);
        droppedBefore = count;
    }

    private Form formOf(EventType type) throws IOException {
        Form form = forms[type.index()];
        return form != null ? form : define(type);
    }

    private Form define(EventType type) throws IOException {
        List<RecordType.Field> fields = new ArrayList<>();
        List<TextField> texts = new ArrayList<>();
        for (Field field : type.fields()) {
            LongFunction<String> names = namesOf(type, field);
            if (names != null) texts.add(new TextField(fields.size(), names));
            fields.add(
                    new RecordType.Field(field.name(), names == null ? RecordType.Kind.INTEGER : RecordType.Kind.TEXT));
        }
        Form form = new Form();
        form.number = writer.define(new RecordType(type.name(), fields));
        form.whilePaused = RECORDED_WHILE_PAUSED.contains(type.name());
        form.texts = texts.toArray(form.texts);
        forms[type.index()] = form;
        return form;
    }

    private @Nullable LongFunction<String> namesOf(EventType type, Field field) {
        if (field.enumeration() != null) return field::format;
        if (type.name().equals(RecordType.CALL_SITE.name())) return sites::siteOf;
        boolean isRegion = type.name().equals("region_entered") || type.name().equals("region_left");
        return isRegion && field.name().equals("region") ? mpit::regionName : null;
    }
}
