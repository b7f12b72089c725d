package io.mpit.impl.conformance;

import static io.mpit.ErrorCode.INVALID;
import static io.mpit.ErrorCode.PVAR_NO_ATOMIC;
import static io.mpit.ErrorCode.PVAR_NO_STARTSTOP;
import static io.mpit.ErrorCode.PVAR_NO_WRITE;
import static io.mpit.impl.specimen.Checks.eventually;
import static io.mpit.impl.specimen.Checks.refused;
import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.CvarHandle;
import io.mpit.PvarHandle;
import io.mpit.Rows;
import io.mpit.Snapshot;
import io.mpit.Table;
import io.mpit.impl.specimen.Way;
import java.util.List;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;

class PvarTest extends Conformance {
    private static final String PEAK = "pool_queue_highwatermark";

    @Test
    void aSumCountsOnlyWhileStarted() {
        for (String name : List.of("pool_tasks", "pool_bytes", "pool_time")) {
            subject.add(pool, name, 1);
            PvarHandle sum = handle(name);
            subject.add(pool, name, 2);
            assertThat(sum.readLong()).isZero();
            sum.start();
            subject.add(pool, name, 4);
            sum.start();
            sum.stop();
            subject.add(pool, name, 8);
            sum.stop();
            assertThat(sum.readLong()).isEqualTo(4);
            sum.start();
            subject.add(pool, name, 16);
            assertThat(sum.readLong()).isEqualTo(20);
            assertThat(mpit.snapshot().readLong(name, object(pool))).isEqualTo(31);
        }
    }

    @Test
    void aSumIsResetAndWrittenWithoutStartingOrStopping() {
        PvarHandle running = started("pool_tasks");
        PvarHandle stopped = handle("pool_tasks");
        subject.add(pool, "pool_tasks", 5);
        running.reset();
        assertThat(running.readLong()).isZero();
        running.write(100);
        stopped.write(200);
        subject.add(pool, "pool_tasks", 1);

        assertThat(running.readLong()).isEqualTo(101);
        assertThat(stopped.readLong()).isEqualTo(200);
        assertThat(mpit.snapshot().readLong("pool_tasks", object(pool))).isEqualTo(6);
    }

    @Test
    void aSumWrapsAtSixtyFourBits() {
        subject.add(pool, "pool_bytes", -2);
        assertThat(mpit.snapshot().value("pool_bytes", object(pool))).hasToString("18446744073709551614");
        PvarHandle bytes = started("pool_bytes");
        subject.add(pool, "pool_bytes", 5);
        assertThat(bytes.readLong()).isEqualTo(5);
    }

    @Test
    void aGaugeFollowsWhileStartedAndHoldsWhileStopped() {
        subject.set(pool, "pool_size", 3);
        PvarHandle size = handle("pool_size");
        subject.set(pool, "pool_size", 4);
        assertThat(size.readLong()).isEqualTo(3);
        size.start();
        assertThat(size.readLong()).isEqualTo(4);
        size.stop();
        subject.set(pool, "pool_size", 5);
        assertThat(size.readLong()).isEqualTo(4);
        size.reset();
        assertThat(size.readLong()).isEqualTo(5);
        refused(PVAR_NO_WRITE, () -> size.write(1));
    }

    @Test
    void statesSharesAndLevelsAreGauges() {
        PvarHandle state = started("pool_state");
        PvarHandle share = started("pool_share");
        PvarHandle queue = started("pool_queue");
        subject.set(pool, "pool_state", 7);
        subject.set(pool, "pool_share", 0.75);
        subject.add(pool, "pool_queue", 9);
        subject.add(pool, "pool_queue", -2);

        assertThat(state.read()).hasToString("running");
        assertThat(share.readDouble()).isEqualTo(0.75);
        assertThat(queue.readLong()).isEqualTo(7);
    }

    @Test
    void aPolledValueIsAskedFor() {
        PvarHandle polled = started("pool_polled");
        subject.set(pool, "pool_polled", 42);
        if (way == Way.ATTACH) {
            eventually(() -> assertThat(polled.readLong()).isEqualTo(42));
        }
        assertThat(polled.readLong()).isEqualTo(42);
    }

    @Test
    void eachWatermarkSeesEveryChangeSinceItsOwnStart() {
        PvarHandle early = started(PEAK);
        move(100, -100);
        PvarHandle late = started(PEAK);
        assertThat(List.of(early.readLong(), late.readLong())).containsExactly(100L, 0L);

        move(30);
        PvarHandle low = started("pool_queue_low");
        move(-25, 20);
        assertThat(List.of(early.readLong(), late.readLong(), low.readLong())).containsExactly(100L, 30L, 5L);
        assertThat(mpit.snapshot().readLong(PEAK, object(pool))).isEqualTo(100);
    }

    @Test
    void aWatermarkCoversItsRunningIntervals() {
        move(3);
        PvarHandle peak = handle(PEAK);
        move(-2);
        assertThat(peak.readLong()).isEqualTo(3);
        peak.start();
        assertThat(peak.readLong()).isEqualTo(1);
        move(9, -8);
        peak.stop();
        move(50, -50);
        peak.start();
        assertThat(peak.readLong()).isEqualTo(10);

        assertThat(peak.readReset()).isEqualTo(10);
        assertThat(peak.readLong()).isEqualTo(2);
        peak.write(1);
        assertThat(peak.readLong()).isEqualTo(2);
        peak.write(70);
        assertThat(peak.readLong()).isEqualTo(70);
    }

    private void move(long... changes) {
        for (long change : changes) {
            subject.add(pool, "pool_queue", change);
        }
    }

    @Test
    void thePeakOfTheProcessIsThatOfTheSum() {
        long second = subject.publish("second");
        PvarHandle peak = session.handle(mpit.pvar(PEAK));
        peak.start();
        move(5, -3);
        subject.add(second, "pool_queue", 4);
        subject.retire(second);
        move(3);
        assertThat(peak.readLong()).isEqualTo(6);
    }

    @Test
    void aContinuousHandleRunsFromAllocation() {
        subject.add(pool, "pool_always", 1);
        PvarHandle always = handle("pool_always");
        subject.add(pool, "pool_always", 2);
        assertThat(always.readLong()).isEqualTo(2);
        refused(PVAR_NO_STARTSTOP, always::start);
        refused(PVAR_NO_STARTSTOP, always::stop);
    }

    @Test
    void flagsRefuseWritesAndResets() {
        PvarHandle fixed = started("pool_fixed");
        subject.add(pool, "pool_fixed", 1);
        refused(PVAR_NO_WRITE, fixed::reset);
        refused(PVAR_NO_WRITE, () -> fixed.write(0));
        refused(PVAR_NO_WRITE, fixed::readReset);
        refused(PVAR_NO_ATOMIC, handle("pool_loose")::readReset);
        assertThat(fixed.readLong()).isEqualTo(1);
    }

    @Test
    void readAndResetLosesNoUpdate() {
        PvarHandle tasks = started("pool_tasks");
        subject.startAdding(pool);
        long seen = 0;
        for (int reads = 0; reads < 100 || seen == 0; reads++) {
            seen += tasks.readReset();
        }
        long added = subject.stopAdding();
        assertThat(seen + tasks.readLong()).isEqualTo(added);
    }

    @Test
    void callsOnAllHandlesStayInTheirSession() {
        PvarHandle foreign = mpit.newSession().handle(mpit.pvar("pool_tasks"));
        session.startAll();
        session.resetAll();
        List<PvarHandle> handles = List.of(handle("pool_tasks"), started("pool_fixed"), handle("pool_always"), foreign);
        session.startAll();
        addToAll();
        session.stopAll();
        addToAll();
        assertThat(handles).extracting(PvarHandle::readLong).containsExactly(1L, 1L, 2L, 0L);
        session.resetAll();
        assertThat(handles).extracting(PvarHandle::readLong).containsExactly(0L, 1L, 0L, 0L);
    }

    private void addToAll() {
        List.of("pool_tasks", "pool_fixed", "pool_always").forEach(name -> subject.add(pool, name, 1));
    }

    @Test
    void oneBadHandleDoesNotHoldUpTheRest() {
        String late = declareLate();
        handle(late);
        PvarHandle tasks = handle("pool_tasks");
        subject.withdraw(late);

        refused(PVAR_NO_STARTSTOP, session::startAll);
        subject.add(pool, "pool_tasks", 1);
        assertThat(tasks.readLong()).isEqualTo(1);
        refused(PVAR_NO_WRITE, session::resetAll);
        assertThat(tasks.readLong()).isZero();
    }

    @Test
    void aHandleOutlivesItsObjectAndNeverFollowsAnother() {
        PvarHandle tasks = started("pool_tasks");
        PvarHandle peak = started(PEAK);
        PvarHandle total = session.handle(mpit.pvar("pool_tasks"));
        total.start();
        subject.add(pool, "pool_tasks", 3);
        move(8);
        subject.retire(pool);
        for (int i = 0; i < 20; i++) {
            long next = subject.publish("next");
            subject.add(next, "pool_tasks", 10);
            subject.add(next, "pool_latency", 10);
            subject.retire(next);
        }

        assertThat(List.of(tasks.readLong(), peak.readLong(), total.readLong())).containsExactly(3L, 8L, 203L);
    }

    @Test
    void aStateOfSeveralObjectsHasNoTotal() {
        subject.set(pool, "pool_state", 7);
        assertThat(mpit.snapshot().total("pool_state")).hasToString("running");
        subject.publish("second");
        assertThat(mpit.snapshot().findTotal(mpit.pvar("pool_state"))).isEmpty();
        refused(INVALID, () -> session.handle(mpit.pvar("pool_state")));
    }

    @Test
    void aHistogramIsReadAsHdrHistogram() {
        subject.add(pool, "pool_latency", 1_000_000);
        PvarHandle latency = started("pool_latency");
        for (long value : new long[] {3, 3, 1000, 4096}) {
            subject.add(pool, "pool_latency", value);
        }

        Histogram histogram = latency.readHistogram();
        assertThat(histogram.getTotalCount()).isEqualTo(4);
        assertThat(histogram.getValueAtPercentile(50)).isEqualTo(3);
        assertThat(histogram.getValueAtPercentile(75)).isEqualTo(1024);
        assertThat(latency.readResetValue().asBuckets().sum()).isEqualTo(5102);
        assertThat(latency.readLong()).isZero();
    }

    @Test
    void aCostlyVariableIsMeasuredWhileAnyToolNeedsIt() {
        eventually(() -> assertThat(subject.isMeasured("pool_time")).isFalse());
        PvarHandle first = started("pool_time");
        PvarHandle second = started("pool_time");
        first.stop();
        assertThat(subject.isMeasured("pool_time")).isTrue();
        second.close();
        eventually(() -> assertThat(subject.isMeasured("pool_time")).isFalse());
    }

    @Test
    void theLevelOfInstrumentationDecidesWhatRests() {
        CvarHandle instrument = setting("instrument");
        try {
            instrument.write("full");
            assertThat(subject.isMeasured("pool_time")).isTrue();
            instrument.write("off");
            eventually(() -> assertThat(subject.isMeasured("pool_tasks")).isFalse());
            subject.add(pool, "pool_tasks", 1);
            move(2);
            assertThat(mpit.snapshot().readLong("pool_tasks", object(pool))).isZero();
            assertThat(mpit.snapshot().readLong("pool_queue", object(pool))).isEqualTo(2);

            PvarHandle tasks = started("pool_tasks");
            subject.add(pool, "pool_tasks", 4);
            assertThat(tasks.readLong()).isEqualTo(4);
        } finally {
            instrument.write("counters");
        }
    }

    @Test
    void aStartedSumGoesOnCountingWhenInstrumentationIsSwitchedOff() {
        PvarHandle tasks = started("pool_tasks");
        CvarHandle instrument = setting("instrument");
        try {
            instrument.write("off");
            subject.add(pool, "pool_tasks", 4);
            assertThat(tasks.readLong()).isEqualTo(4);
        } finally {
            instrument.write("counters");
        }
    }

    @Test
    void aTableIsReadWholeOrNotAtAll() {
        Table jobs = mpit.table("pool_jobs");
        assertThat(mpit.read(jobs).orElseThrow().size()).isZero();
        subject.writeJobs(pool, new long[] {1, 2, 3, 4, 5}, true);

        Rows rows = mpit.read(jobs, object(pool)).orElseThrow();
        assertThat(List.of((long) rows.size(), rows.omitted(), rows.get(2, "twice")))
                .containsExactly(3L, 2L, 6L);
        subject.writeJobs(pool, new long[] {9}, false);
        assertThat(mpit.read(jobs)).isEmpty();
    }

    @Test
    void theJvmsOwnFiguresArePvars() {
        eventually(() -> {
            assertThat(mpit.catalog().findPvar("jvm_cpu_time")).isPresent();
            Snapshot now = mpit.snapshot();
            assertThat(now.readLong("jvm_heap_used")).isPositive().isLessThanOrEqualTo(now.readLong("jvm_heap_max"));
            assertThat(now.readLong("jvm_heap_committed")).isPositive();
            assertThat(now.readLong("jvm_threads")).isGreaterThan(2);
            assertThat(now.readLong("jvm_cpu_time")).isPositive();
        });
    }
}
