package io.mpit.impl.session;

import io.mpit.Bindable;
import io.mpit.Binding;
import io.mpit.Catalog;
import io.mpit.Cvar;
import io.mpit.CvarHandle;
import io.mpit.ErrorCode;
import io.mpit.EventRegistration;
import io.mpit.EventRing;
import io.mpit.EventSource;
import io.mpit.EventType;
import io.mpit.Mpit;
import io.mpit.MpitException;
import io.mpit.MpitObject;
import io.mpit.PageInfo;
import io.mpit.ProcessInfo;
import io.mpit.Pvar;
import io.mpit.Rows;
import io.mpit.Session;
import io.mpit.Snapshot;
import io.mpit.Table;
import io.mpit.Variable;
import io.mpit.impl.source.Feed;
import io.mpit.impl.source.Source;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** One opening of the tool interface. */
final class OpenMpit implements Mpit {
    private final Resources resources;
    private final AtomicBoolean closed = new AtomicBoolean();

    OpenMpit(Resources resources) {
        this.resources = resources;
    }

    private Resources open() {
        if (closed.get()) {
            throw Resources.closed();
        }
        return resources;
    }

    private Source source() {
        return open().source;
    }

    @Override
    public Catalog catalog() {
        return source().catalog();
    }

    @Override
    public ProcessInfo process() {
        return source().process();
    }

    @Override
    public Optional<PageInfo> page() {
        return source().page();
    }

    @Override
    public List<MpitObject> objects(Binding binding) {
        return source().objects(binding);
    }

    @Override
    public boolean isActive(Variable variable) {
        return source().isActive(variable instanceof Pvar pvar ? resources.own(pvar) : resources.own((Cvar) variable));
    }

    @Override
    public Snapshot snapshot() {
        return source().snapshot();
    }

    @Override
    public Session newSession() {
        return open().hold(new PvarSession(resources));
    }

    @Override
    public CvarHandle handle(Cvar cvar) {
        return handle(resources.active(open().own(cvar), ErrorCode.INVALID_INDEX), 0);
    }

    @Override
    public CvarHandle handle(Cvar cvar, Bindable object) {
        Cvar own = resources.active(open().own(cvar), ErrorCode.INVALID_INDEX);
        return handle(own, Resources.serial(own.binding(), object));
    }

    private CvarHandle handle(Cvar cvar, long serial) {
        return resources.hold(resources.pinned(serial, pin -> new SettingHandle(resources, cvar, serial, pin)));
    }

    @Override
    public Optional<Rows> read(Table table) {
        return source().rows(resources.own(table), 0);
    }

    @Override
    public Optional<Rows> read(Table table, Bindable object) {
        Table own = open().own(table);
        return source().rows(own, Resources.serial(own.binding(), object));
    }

    @Override
    public List<EventSource> sources() {
        open();
        return List.of(EventSource.NANO_TIME);
    }

    @Override
    public long timestamp(EventSource source) {
        if (!sources().getFirst().equals(source)) {
            throw new MpitException(ErrorCode.INVALID_INDEX, "this process has no such source");
        }
        return source().control().nanoTime();
    }

    @Override
    public EventRegistration register(EventType type) {
        return open().hold(new Registration(resources, resources.own(type), 0));
    }

    @Override
    public EventRegistration register(EventType type, Bindable object) {
        EventType own = open().own(type);
        long serial = Resources.serial(own.binding(), object);
        if (serial != 0 && !objects(own.binding()).contains(object.mpitObject())) {
            throw new MpitException(
                    ErrorCode.INVALID, "the object is not a live " + own.binding() + " of this process");
        }
        return resources.hold(new Registration(resources, own, serial));
    }

    @Override
    public EventRing ring(Collection<EventType> types, int capacity, EventRing.WhenFull whenFull) {
        Source source = source();
        Map<Integer, EventType> wanted = new TreeMap<>();
        for (EventType type : types) {
            EventType own = resources.own(type);
            wanted.put(own.index(), own);
        }
        Feed feed = source.control().feed(List.copyOf(wanted.values()), 0, capacity, whenFull);
        return resources.hold(new RingHandle(resources, source.catalog().events(), feed, capacity));
    }

    @Override
    public String regionName(long region) {
        return source().control().regionName(region);
    }

    @Override
    public void close() {
        if (closed.getAndSet(true)) {
            throw Resources.closed();
        }
        resources.close();
    }
}
