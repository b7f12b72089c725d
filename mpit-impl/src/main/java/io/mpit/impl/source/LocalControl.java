package io.mpit.impl.source;

import io.mpit.CallbackSafety;
import io.mpit.Cvar;
import io.mpit.ErrorCode;
import io.mpit.EventRing;
import io.mpit.EventType;
import io.mpit.MpitException;
import io.mpit.Pvar;
import io.mpit.PvarClass;
import io.mpit.impl.page.OwnPage;
import io.mpit.impl.page.PageWriter;
import io.mpit.impl.page.StoredObject;
import io.mpit.spi.EventEntry;
import io.mpit.spi.EventSink;
import io.mpit.spi.Marks;
import io.mpit.spi.Memory;
import io.mpit.spi.PvarEntry;
import io.mpit.spi.Regions;
import io.mpit.spi.Registry;
import java.util.List;

/** Acts on this process, for its own tools and for those that call in from outside. */
final class LocalControl implements Control {
    private final PageWriter writer;

    LocalControl(PageWriter writer) {
        this.writer = writer;
    }

    @Override
    public void write(Cvar cvar, long serial, String value) {
        Object owner = null;
        if (serial != 0) {
            owner = writer.object(serial)
                    .filter(object -> !object.isRetired())
                    .map(StoredObject::owner)
                    .orElseThrow(() -> new MpitException(
                            ErrorCode.CVAR_SET_NEVER,
                            cvar.name() + " can no longer be set: its " + cvar.binding() + " has been freed"));
        }
        writer.entry(cvar).write(owner, value);
    }

    @Override
    public Lease enable(Pvar pvar) {
        if (!pvar.isCostly() && !pvar.isSum()) {
            return Lease.NONE;
        }
        PvarEntry entry = writer.entry(pvar);
        entry.demand(1);
        return () -> entry.demand(-1);
    }

    private StoredObject object(long serial) {
        return writer.object(serial).orElseThrow(LocalControl::notLive);
    }

    private static MpitException notLive() {
        return new MpitException(ErrorCode.INVALID, "the object is not a live object of this process");
    }

    @Override
    public Lease pin(long serial) {
        StoredObject object = object(serial);
        if (!object.pin()) {
            throw notLive();
        }
        return object::unpin;
    }

    @Override
    public Mark mark(Pvar watermark, long serial) {
        Lease pin = serial == 0 ? Lease.NONE : pin(serial);
        try {
            Marks marks = writer.entry(watermark)
                    .marks(serial == 0 ? null : object(serial).owner());
            boolean high = watermark.pvarClass() == PvarClass.HIGHWATERMARK;
            if (marks.sinceFold(high) < Memory.NOWHERE + Registry.LINE) {
                throw new MpitException(ErrorCode.MEMORY, "the page had no room for " + watermark.name());
            }
            Mark mark =
                    new LocalMark(marks, new Mark.Location(writer.allocateMark(), marks.sinceFold(high), high), pin);
            mark.restart();
            return mark;
        } catch (MpitException e) {
            pin.close();
            throw e;
        }
    }

    @Override
    public Feed feed(List<EventType> types, long serial, int capacity, EventRing.WhenFull whenFull) {
        Ring ring = new Ring(capacity, whenFull);
        for (EventType type : types) {
            ring.onStop(listen(type, serial, capacity, ring));
        }
        return ring;
    }

    @Override
    public Lease listen(EventType type, long serial, int capacity, EventSink sink) {
        EventEntry entry = writer.entry(type);
        EventSink wanted = sink;
        if (serial != 0) {
            StoredObject object = object(serial);
            if (object.isRetired()) {
                throw notLive();
            }
            wanted = new OneObject(object, type.field(type.binding().name()), sink);
        }
        EventSink added = wanted;
        entry.add(added);
        return () -> entry.remove(added);
    }

    @Override
    public CallbackSafety requiredSafety() {
        return CallbackSafety.THREAD_SAFE;
    }

    @Override
    public long nanoTime() {
        return System.nanoTime();
    }

    @Override
    public String regionName(long region) {
        return Regions.nameOf(region);
    }

    private final class LocalMark implements Mark {
        private final Marks marks;
        private final Mark.Location location;
        private final Lease pin;

        LocalMark(Marks marks, Mark.Location location, Lease pin) {
            this.marks = marks;
            this.location = location;
            this.pin = pin;
        }

        @Override
        public Mark.Location location() {
            return location;
        }

        @Override
        public long read() {
            return location.read(OwnPage.INSTANCE);
        }

        @Override
        public long restart() {
            return marks.restart(location.mark(), location.high());
        }

        @Override
        public void close() {
            marks.close(location.mark());
            writer.freeMark(location.mark());
            pin.close();
        }
    }

    /** Lets through the events that name an object and happened while it was live; its id may be used again. */
    private static final class OneObject implements EventSink {
        private final StoredObject object;
        private final int field;
        private final EventSink sink;

        OneObject(StoredObject object, int field, EventSink sink) {
            this.object = object;
            this.field = field;
            this.sink = sink;
        }

        @Override
        public void accept(int type, long time, long thread, long a, long b, long c, long d, long e, long f, long g) {
            if (EventSink.field(field, a, b, c, d, e, f, g) == object.id() && object.wasLiveAt(time)) {
                sink.accept(type, time, thread, a, b, c, d, e, f, g);
            }
        }
    }
}
