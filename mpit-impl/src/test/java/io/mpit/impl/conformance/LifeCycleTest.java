package io.mpit.impl.conformance;

import static io.mpit.ErrorCode.CVAR_SET_NEVER;
import static io.mpit.ErrorCode.INVALID;
import static io.mpit.ErrorCode.INVALID_HANDLE;
import static io.mpit.ErrorCode.INVALID_SESSION;
import static io.mpit.ErrorCode.NOT_INITIALIZED;
import static io.mpit.ErrorCode.PVAR_NO_WRITE;
import static io.mpit.impl.specimen.Checks.eventually;
import static io.mpit.impl.specimen.Checks.refused;
import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.CvarHandle;
import io.mpit.ErrorCode;
import io.mpit.EventRegistration;
import io.mpit.Liveness;
import io.mpit.Mpit;
import io.mpit.Pvar;
import io.mpit.PvarHandle;
import io.mpit.Session;
import io.mpit.impl.specimen.Specimen;
import io.mpit.impl.specimen.Way;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class LifeCycleTest extends Conformance {
    @Test
    void anOpeningOutlivesAnother() {
        PvarHandle tasks = started("pool_tasks");
        Mpit second = way.open();
        second.close();
        refused(NOT_INITIALIZED, second::pvars);
        refused(NOT_INITIALIZED, second::close);

        subject.add(pool, "pool_tasks", 2);
        assertThat(tasks.readLong()).isEqualTo(2);
    }

    @Test
    void theLastCloseFreesEverythingAndValuesSurvive() {
        Pvar tasks = mpit.pvar("pool_tasks");
        PvarHandle time = started("pool_time");
        CvarHandle mode = setting("pool_mode");
        EventRegistration events = mpit.register(mpit.event("pool_task"));
        mode.write("fast");
        Mpit old = mpit;
        old.close();

        List<ThrowingCallable> calls = List.of(
                old::snapshot,
                old::newSession,
                old::process,
                old::sources,
                () -> old.objects(Specimen.POOL),
                session::startAll,
                () -> session.handle(tasks),
                time::readLong,
                time::close,
                mode::readString,
                events::hints);
        calls.forEach(call -> refused(NOT_INITIALIZED, call));
        eventually(() -> assertThat(subject.isMeasured("pool_time")).isFalse());

        mpit = way.open();
        assertThat(mpit.pvar("pool_tasks")).isEqualTo(tasks);
        assertThat(setting("pool_mode").readString()).isEqualTo("fast");
        // Each attach or connect is an interface of its own, which stays closed.
        refused(way == Way.OPEN ? INVALID_SESSION : NOT_INITIALIZED, session::stopAll);
        refused(way == Way.OPEN ? INVALID_HANDLE : NOT_INITIALIZED, time::readLong);
    }

    @Test
    void whatIsFreedIsDead() {
        PvarHandle alone = started("pool_tasks");
        PvarHandle withSession = started("pool_queue_highwatermark");
        CvarHandle mode = setting("pool_mode");
        alone.close();
        mode.close();
        session.close();

        for (PvarHandle handle : List.of(alone, withSession)) {
            List<ThrowingCallable> calls = List.of(
                    handle::start,
                    handle::stop,
                    handle::reset,
                    handle::read,
                    handle::readLong,
                    handle::readReset,
                    handle::count,
                    () -> handle.write(1),
                    handle::close);
            calls.forEach(call -> refused(INVALID_HANDLE, call));
        }
        refused(INVALID_HANDLE, mode::readString);
        refused(INVALID_HANDLE, () -> mode.write("fast"));
        refused(INVALID_HANDLE, mode::close);
        refused(INVALID_SESSION, session::resetAll);
        refused(INVALID_SESSION, session::close);
    }

    @Test
    void faultsAreRanked() {
        PvarHandle loose = handle("pool_loose");
        refused(PVAR_NO_WRITE, () -> loose.write(1, 2, 3));
        loose.close();
        refused(INVALID_HANDLE, () -> loose.write(1, 2, 3));
        session.close();
        refused(INVALID_SESSION, () -> session.handle(null));
        refused(CVAR_SET_NEVER, () -> setting("pool_cores").write("many"));
    }

    @Test
    void badArgumentsChangeNothing() {
        PvarHandle lanes = started("pool_lanes");
        subject.fill(pool, "pool_lanes", new long[] {1, 2, 3});

        refused(INVALID, () -> lanes.write(9));
        refused(INVALID, () -> lanes.read(new long[2]));
        refused(INVALID, lanes::readReset);
        refused(INVALID, lanes::readLong);
        refused(INVALID, () -> session.handle(null));
        refused(INVALID, () -> setting("pool_prefix").write(null));
        assertThat(lanes.read().asLongs()).containsExactly(1, 2, 3);
    }

    @Test
    void theNumberOfSessionsIsBounded() {
        for (int open = 1; open < 65_536; open++) mpit.newSession();
        refused(ErrorCode.OUT_OF_SESSIONS, mpit::newSession);
        session.close();
        mpit.newSession().close();
    }

    @Test
    void manyThreadsShareOneOpening() {
        Pvar bytes = mpit.pvar("pool_bytes");
        subject.add(pool, "pool_bytes", 5);
        PvarHandle shared = started("pool_bytes");
        subject.add(pool, "pool_bytes", 7);

        try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
            List<CompletableFuture<Long>> reads = Stream.generate(() -> CompletableFuture.supplyAsync(
                            () -> {
                                try (Session own = mpit.newSession()) {
                                    PvarHandle handle = own.handle(bytes, object(pool));
                                    handle.start();
                                    return shared.readLong() + handle.readLong();
                                }
                            },
                            threads))
                    .limit(20)
                    .toList();
            assertThat(reads).extracting(CompletableFuture::join).containsOnly(7L);
        }
    }

    @Test
    void theProcessSaysWhoItIs() {
        assertThat(mpit.process().pid()).isEqualTo(subject.pid());
        assertThat(mpit.process().rank()).isEqualTo(-1);
        assertThat(mpit.liveness()).isNotEqualTo(Liveness.DEAD);
        assertThat(mpit.page().isPresent()).isEqualTo(way != Way.CONNECT);
    }
}
