package io.mpit.impl.session;

import io.mpit.Cvar;
import io.mpit.CvarHandle;
import io.mpit.Enumeration;
import io.mpit.ErrorCode;
import io.mpit.MpitException;
import io.mpit.impl.page.Watch;
import io.mpit.impl.source.Lease;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/** A cvar handle. */
final class SettingHandle implements CvarHandle, Resources.Held {
    private static final long LONGEST_PAUSE_NANOS = 10_000_000;

    private final Resources resources;
    private final Cvar cvar;
    private final long serial;
    private final Lease pin;
    private final Watch value;
    private final AtomicBoolean freed = new AtomicBoolean();

    SettingHandle(Resources resources, Cvar cvar, long serial, Lease pin) {
        this.resources = resources;
        this.cvar = cvar;
        this.serial = serial;
        this.pin = pin;
        this.value = resources.source.setting(cvar, serial);
    }

    private void check() {
        if (freed.get()) {
            throw resources.freed();
        }
        resources.active(cvar, ErrorCode.INVALID_HANDLE);
    }

    @Override
    public Cvar cvar() {
        return cvar;
    }

    @Override
    public String readString() {
        check();
        return value.get();
    }

    @Override
    public long readLong() {
        String text = readString();
        Enumeration items = cvar.enumeration();
        if (cvar.type() == Cvar.Type.STRING) {
            throw new MpitException(ErrorCode.INVALID, cvar.name() + " is a string");
        } else if (cvar.type() == Cvar.Type.DOUBLE) {
            return Math.round(Double.parseDouble(text));
        }
        return items == null ? Long.parseLong(text) : items.valueOf(text);
    }

    @Override
    public double readDouble() {
        return cvar.type() == Cvar.Type.DOUBLE ? Double.parseDouble(readString()) : (double) readLong();
    }

    @Override
    public void write(String text, Duration timeout) {
        check();
        if (text == null || timeout == null) {
            throw new MpitException(ErrorCode.INVALID, "the value and the timeout of a write must not be null");
        }
        long start = System.nanoTime();
        for (long pause = 50_000; ; pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS)) {
            try {
                resources.source.control().write(cvar, serial, text);
                return;
            } catch (MpitException e) {
                if (e.code() != ErrorCode.CVAR_SET_NOT_NOW
                        || Duration.ofNanos(System.nanoTime() - start).compareTo(timeout) >= 0
                        || Thread.currentThread().isInterrupted()) {
                    throw e;
                }
            }
            LockSupport.parkNanos(pause);
            check();
        }
    }

    @Override
    public void close() {
        if (freed.get()) {
            throw resources.freed();
        }
        free();
    }

    @Override
    public void free() {
        if (!freed.getAndSet(true)) {
            value.close();
            pin.close();
            resources.forget(this);
        }
    }
}
