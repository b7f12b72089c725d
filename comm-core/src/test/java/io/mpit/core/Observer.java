package io.mpit.core;

import static io.mpit.core.Communicator.ANY_SOURCE;
import static io.mpit.core.Communicator.ANY_TAG;
import static io.mpit.core.Communicator.PROC_NULL;
import static io.mpit.core.Messages.assertFails;
import static io.mpit.core.Messages.awaitSignal;
import static io.mpit.core.Messages.receive;
import static io.mpit.core.Messages.receiveLong;
import static io.mpit.core.Messages.send;
import static io.mpit.core.Messages.sendLong;
import static io.mpit.core.Messages.signal;
import static io.mpit.core.Messages.startSend;
import static io.mpit.core.data.Datatype.BYTE;
import static io.mpit.core.data.Datatype.LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.mpit.Bindable;
import io.mpit.CallbackSafety;
import io.mpit.EventRegistration;
import io.mpit.Mpit;
import io.mpit.MpitObject;
import io.mpit.Piggyback;
import io.mpit.PvarHandle;
import io.mpit.Rows;
import io.mpit.Session;
import io.mpit.core.error.CommException;
import io.mpit.core.error.ErrorClass;
import io.mpit.core.group.Group;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.awaitility.Awaitility;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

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
        return mpit.objects(mpit.pvar(pvar).binding()).stream().filter(object -> object.id() == id).findFirst().orElseThrow();
    }

    Rows table(String name, int rank) {
        return eventually(() -> mpit.read(mpit.table(name), object("comm_sleeps", rank)).orElse(null));
    }

    /** Returns once a thread of the rank has gone to sleep. */
    static void awaitSleeper(int rank) {
        try (Observer observer = new Observer()) {
            until(() -> observer.table("comm_waits", rank).size() > 0);
        }
    }

    static void until(BooleanSupplier condition) {
        Awaitility.await().pollInSameThread().pollInterval(Duration.ofMillis(2)).atMost(Duration.ofMinutes(2)).until(condition::getAsBoolean);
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
