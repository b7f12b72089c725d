package io.mpit.impl.session;

import static java.util.Objects.requireNonNull;

import io.mpit.Bindable;
import io.mpit.Binding;
import io.mpit.Cvar;
import io.mpit.ErrorCode;
import io.mpit.EventType;
import io.mpit.Mpit;
import io.mpit.MpitException;
import io.mpit.MpitObject;
import io.mpit.Pvar;
import io.mpit.Session;
import io.mpit.Table;
import io.mpit.Variable;
import io.mpit.impl.source.Lease;
import io.mpit.impl.source.Source;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What tools hold of one process. It is all freed when the last {@link Mpit} on it is closed. */
public final class Resources {
    static final int MOST_SESSIONS = 65_536;
    static final int MOST_HANDLES = 1 << 20;

    /** Something that the last close frees. */
    interface Held {
        /** Frees it if it is not freed yet. */
        void free();
    }

    final Source source;
    private final Set<Held> held = new LinkedHashSet<>();
    private volatile int opened;
    private int sessions;
    private int handles;

    public Resources(Source source) {
        this.source = source;
    }

    public synchronized Mpit open() {
        opened = opened + 1;
        return new OpenMpit(this);
    }

    void close() {
        List<Held> left;
        synchronized (this) {
            opened = opened - 1;
            if (opened > 0) {
                return;
            }
            left = new ArrayList<>(held);
        }
        left.forEach(Held::free);
        source.close();
    }

    void checkOpen() {
        if (opened == 0) {
            throw closed();
        }
    }

    static MpitException closed() {
        return new MpitException(ErrorCode.NOT_INITIALIZED, "the tool interface is closed");
    }

    /** The error for using a handle that has been freed. */
    MpitException freed() {
        return opened == 0 ? closed() : new MpitException(ErrorCode.INVALID_HANDLE, "the handle has been freed");
    }

    /** Takes charge of something, or frees it and says why not. */
    <T extends Held> T hold(T thing) {
        MpitException refusal = tryHold(thing);
        if (refusal != null) {
            thing.free();
            throw refusal;
        }
        return thing;
    }

    private synchronized @Nullable MpitException tryHold(Held thing) {
        boolean session = thing instanceof Session;
        if (opened == 0) {
            return closed();
        } else if (session && sessions == MOST_SESSIONS) {
            return new MpitException(ErrorCode.OUT_OF_SESSIONS, "at most " + MOST_SESSIONS + " sessions can be open");
        } else if (!session && handles == MOST_HANDLES) {
            return new MpitException(ErrorCode.OUT_OF_HANDLES, "at most " + MOST_HANDLES + " handles can be open");
        }
        held.add(thing);
        count(thing, 1);
        return null;
    }

    synchronized void forget(Held thing) {
        if (held.remove(thing)) {
            count(thing, -1);
        }
    }

    private void count(Held thing, int change) {
        if (thing instanceof Session) {
            sessions += change;
        } else {
            handles += change;
        }
    }

    // Declarations are matched by name, so one that was listed by another rank stands for this process's own.

    Pvar own(@Nullable Pvar pvar) {
        return own(pvar, () -> source.catalog().pvar(requireNonNull(pvar).uniqueName()));
    }

    Cvar own(@Nullable Cvar cvar) {
        return own(cvar, () -> source.catalog().cvar(requireNonNull(cvar).name()));
    }

    EventType own(@Nullable EventType type) {
        return own(type, () -> source.catalog().event(requireNonNull(type).name()));
    }

    Table own(@Nullable Table table) {
        return own(table, () -> source.catalog().table(requireNonNull(table).name()));
    }

    private static <T> T own(@Nullable T given, Supplier<T> lookUp) {
        if (given == null) {
            throw new MpitException(ErrorCode.INVALID, "the declaration is null");
        }
        try {
            return lookUp.get();
        } catch (MpitException e) {
            throw e.code() == ErrorCode.INVALID_NAME
                    ? new MpitException(ErrorCode.INVALID_INDEX, String.valueOf(e.getMessage()))
                    : e;
        }
    }

    /** Refuses a withdrawn variable: with {@code INVALID_INDEX} at allocation, with {@code INVALID_HANDLE} later. */
    <V extends Variable> V active(V variable, ErrorCode otherwise) {
        if (!source.isActive(variable)) {
            throw withdrawn(variable, otherwise);
        }
        return variable;
    }

    static MpitException withdrawn(Variable variable, ErrorCode code) {
        return new MpitException(code, variable.name() + " has been withdrawn");
    }

    static long serial(Binding binding, @Nullable Bindable bound) {
        if (binding.equals(Binding.NO_OBJECT)) {
            return 0;
        }
        MpitObject object = bound == null ? null : bound.mpitObject();
        if (object == null || !object.binding().equals(binding) || object.serial() == 0) {
            throw new MpitException(
                    ErrorCode.INVALID,
                    "a " + binding + " is needed, not " + (object == null ? "null" : "this " + object.binding()));
        }
        return object.serial();
    }

    /** Makes a handle on an object, which stays readable for as long as the handle holds its pin. */
    <T> T pinned(long serial, Function<Lease, T> make) {
        Lease pin = source.pin(serial);
        try {
            return make.apply(pin);
        } catch (RuntimeException e) {
            pin.close();
            throw e;
        }
    }
}
