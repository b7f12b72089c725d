package io.mpit.core;

import io.mpit.Bindable;
import io.mpit.Mpit;
import io.mpit.MpitObject;
import io.mpit.PvarHandle;
import io.mpit.Rows;
import io.mpit.Session;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.awaitility.Awaitility;

/** Reads the core's variables as any tool would, from a session that began when this was made. */
final class Observer implements AutoCloseable {
    final Mpit mpit = Mpit.open();
    private final Session session = mpit.newSession();

    /** A started handle on the process's total. */
    PvarHandle watch(String name) {
        return started(session.handle(mpit.pvar(name)));
    }

    PvarHandle watch(String name, Bindable object) {
        return started(session.handle(mpit.pvar(name), object));
    }

    MpitObject object(String pvar, long id) {
        return mpit.objects(mpit.pvar(pvar).binding()).stream()
                .filter(object -> object.id() == id)
                .findFirst()
                .orElseThrow();
    }

    Rows table(String name, int rank) {
        return eventually(
                () -> mpit.read(mpit.table(name), object("comm_sleeps", rank)).orElse(null));
    }

    /** Returns once a thread of the rank has gone to sleep. */
    static void awaitSleeper(int rank) {
        try (Observer observer = new Observer()) {
            until(() -> observer.table("comm_waits", rank).size() > 0);
        }
    }

    static void until(BooleanSupplier condition) {
        Awaitility.await()
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(2))
                .atMost(Duration.ofMinutes(2))
                .until(condition::getAsBoolean);
    }

    @Override
    public void close() {
        mpit.close();
    }

    private static <T> T eventually(Supplier<T> value) {
        List<T> found = new ArrayList<>();
        until(() -> {
            found.addFirst(value.get());
            return found.getFirst() != null;
        });
        return found.getFirst();
    }

    private static PvarHandle started(PvarHandle handle) {
        handle.start();
        return handle;
    }
}
