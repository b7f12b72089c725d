package io.mpit.spi;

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
import io.mpit.PvarHandle;
import io.mpit.Rows;
import io.mpit.Session;
import io.mpit.Snapshot;
import io.mpit.Table;
import io.mpit.Value;
import io.mpit.Variable;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** A conforming tool interface with no variables, events or categories. */
final class EmptyMpit implements Mpit {
    private static final Catalog EMPTY = new GrowingCatalog();
    private static int opened;
    private static int generation;

    private boolean closed;

    EmptyMpit() {
        count(1);
    }

    private static synchronized void count(int change) {
        opened += change;
        if (opened == 0) {
            generation++;
        }
    }

    private static synchronized int generation() {
        if (opened == 0) {
            throw notOpen();
        }
        return generation;
    }

    private static MpitException notOpen() {
        return new MpitException(ErrorCode.NOT_INITIALIZED, "the tool interface is closed");
    }

    private static MpitException unknown(String name) {
        return new MpitException(ErrorCode.INVALID_INDEX, "this process does not have " + name);
    }

    private synchronized <T> T ifOpen(T result) {
        if (closed) {
            throw notOpen();
        }
        return result;
    }

    @Override
    public Catalog catalog() {
        return ifOpen(EMPTY);
    }

    @Override
    public ProcessInfo process() {
        return ifOpen(Identity.current());
    }

    @Override
    public Optional<PageInfo> page() {
        return ifOpen(Optional.empty());
    }

    @Override
    public List<MpitObject> objects(Binding binding) {
        return ifOpen(List.of());
    }

    @Override
    public boolean isActive(Variable variable) {
        throw ifOpen(unknown(variable.name()));
    }

    @Override
    public Snapshot snapshot() {
        return new EmptySnapshot(System.nanoTime(), catalog(), List.of());
    }

    @Override
    public Session newSession() {
        return ifOpen(new EmptySession(generation()));
    }

    @Override
    public CvarHandle handle(Cvar cvar) {
        throw ifOpen(unknown(cvar.name()));
    }

    @Override
    public CvarHandle handle(Cvar cvar, Bindable object) {
        return handle(cvar);
    }

    @Override
    public Optional<Rows> read(Table table) {
        throw ifOpen(unknown(table.name()));
    }

    @Override
    public Optional<Rows> read(Table table, Bindable object) {
        return read(table);
    }

    @Override
    public List<EventSource> sources() {
        return ifOpen(List.of());
    }

    @Override
    public long timestamp(EventSource source) {
        throw ifOpen(unknown(source.name()));
    }

    @Override
    public EventRegistration register(EventType type) {
        throw ifOpen(unknown(type.name()));
    }

    @Override
    public EventRegistration register(EventType type, Bindable object) {
        return register(type);
    }

    @Override
    public EventRing ring(Collection<EventType> types, int capacity, EventRing.WhenFull whenFull) {
        throw ifOpen(unknown("events"));
    }

    @Override
    public String regionName(long region) {
        return Regions.nameOf(ifOpen(region));
    }

    @Override
    public synchronized void close() {
        closed = ifOpen(true);
        count(-1);
    }

    private record EmptySnapshot(long nanoTime, Catalog catalog, List<Pvar> pvars) implements Snapshot {
        @Override
        public List<MpitObject> objects(Binding binding) {
            return List.of();
        }

        @Override
        public Optional<Value> findTotal(Pvar pvar) {
            throw unknown(pvar.name());
        }

        @Override
        public Value value(Pvar pvar, Bindable object) {
            throw unknown(pvar.name());
        }
    }

    private static final class EmptySession implements Session {
        private final int madeIn;
        private volatile boolean freed;

        EmptySession(int madeIn) {
            this.madeIn = madeIn;
        }

        private void check() {
            if (generation() != madeIn || freed) {
                throw new MpitException(ErrorCode.INVALID_SESSION, "the session has been freed");
            }
        }

        @Override
        public PvarHandle handle(Pvar pvar) {
            check();
            throw unknown(pvar.name());
        }

        @Override
        public PvarHandle handle(Pvar pvar, Bindable object) {
            return handle(pvar);
        }

        @Override
        public void startAll() {
            check();
        }

        @Override
        public void stopAll() {
            check();
        }

        @Override
        public void resetAll() {
            check();
        }

        @Override
        public void close() {
            check();
            freed = true;
        }
    }
}
