package io.mpit.provider;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;

/**
 * A flag that costs compiled code nothing. Held in a constant, it is a constant to the JIT, since a record's fields are
 * trusted. A change makes the JVM recompile the code that reads it, so changes must be rare.
 */
record Switch(MutableCallSite site, MethodHandle reader) {
    private static final MethodHandle ON = MethodHandles.constant(boolean.class, true);
    private static final MethodHandle OFF = MethodHandles.constant(boolean.class, false);

    static Switch of(boolean on) {
        MutableCallSite site = new MutableCallSite(on ? ON : OFF);
        return new Switch(site, site.dynamicInvoker());
    }

    boolean isOn() {
        try {
            return (boolean) reader.invokeExact();
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable impossible) {
            throw new AssertionError(impossible);
        }
    }

    synchronized void set(boolean on) {
        if (on == isOn()) return;
        site.setTarget(on ? ON : OFF);
        MutableCallSite.syncAll(new MutableCallSite[] {site});
    }
}
