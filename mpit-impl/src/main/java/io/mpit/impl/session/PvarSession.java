package io.mpit.impl.session;

import io.mpit.Bindable;
import io.mpit.ErrorCode;
import io.mpit.MpitException;
import io.mpit.Pvar;
import io.mpit.PvarHandle;
import io.mpit.Session;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A set of pvar handles. */
final class PvarSession implements Session, Resources.Held {
    final Resources resources;
    private final Set<Measurement> handles = new LinkedHashSet<>();
    private boolean freed;

    PvarSession(Resources resources) {
        this.resources = resources;
    }

    private synchronized void check() {
        resources.checkOpen();
        if (freed) {
            throw new MpitException(ErrorCode.INVALID_SESSION, "the session has been freed");
        }
    }

    @Override
    public PvarHandle handle(Pvar pvar) {
        check();
        return allocate(resources.active(resources.own(pvar), ErrorCode.INVALID_INDEX), 0);
    }

    @Override
    public PvarHandle handle(Pvar pvar, Bindable object) {
        check();
        Pvar own = resources.active(resources.own(pvar), ErrorCode.INVALID_INDEX);
        return allocate(own, Resources.serial(own.binding(), object));
    }

    private PvarHandle allocate(Pvar pvar, long serial) {
        Measurement handle = resources.hold(resources.pinned(serial, pin -> new Measurement(this, pvar, serial, pin)));
        try {
            if (pvar.isContinuous()) {
                handle.run();
            }
            synchronized (this) {
                check();
                handles.add(handle);
            }
        } catch (MpitException e) {
            handle.free();
            throw e;
        }
        return handle;
    }

    synchronized void forget(Measurement handle) {
        handles.remove(handle);
    }

    @Override
    public void startAll() {
        forAll(Pvar::isContinuous, Measurement::start, ErrorCode.PVAR_NO_STARTSTOP);
    }

    @Override
    public void stopAll() {
        forAll(Pvar::isContinuous, Measurement::stop, ErrorCode.PVAR_NO_STARTSTOP);
    }

    @Override
    public void resetAll() {
        forAll(Pvar::isReadonly, Measurement::reset, ErrorCode.PVAR_NO_WRITE);
    }

    /** Goes on after a failure, so that one bad handle does not hold up the rest. */
    private void forAll(Predicate<Pvar> skipped, Consumer<Measurement> action, ErrorCode onFailure) {
        List<Measurement> all;
        synchronized (this) {
            check();
            all = List.copyOf(handles);
        }
        MpitException failure = null;
        for (Measurement handle : all) {
            try {
                if (!skipped.test(handle.pvar())) {
                    action.accept(handle);
                }
            } catch (MpitException e) {
                failure = new MpitException(onFailure, handle.pvar().name() + ": " + e.getMessage(), e);
                if (e.code() == ErrorCode.NOT_ACCESSIBLE) {
                    // Each further handle would wait out the same deadline.
                    break;
                }
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    @Override
    public void close() {
        check();
        free();
    }

    @Override
    public void free() {
        List<Measurement> all;
        synchronized (this) {
            freed = true;
            all = List.copyOf(handles);
        }
        all.forEach(Measurement::free);
        resources.forget(this);
    }
}
