package io.mpit.impl.conformance;

import static io.mpit.ErrorCode.INVALID;
import static io.mpit.ErrorCode.INVALID_HANDLE;
import static io.mpit.ErrorCode.INVALID_INDEX;
import static io.mpit.ErrorCode.NOT_SUPPORTED;
import static io.mpit.impl.specimen.Checks.eventually;
import static io.mpit.impl.specimen.Checks.refused;
import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.CallbackSafety;
import io.mpit.Event;
import io.mpit.EventRegistration;
import io.mpit.EventRing;
import io.mpit.EventRing.WhenFull;
import io.mpit.EventSource;
import io.mpit.EventType;
import io.mpit.Field;
import io.mpit.PvarHandle;
import io.mpit.impl.specimen.Way;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class EventTest extends Conformance {
    private final List<Object> heard = new CopyOnWriteArrayList<>();

    private EventType task() {
        return mpit.event("pool_task");
    }

    private void hear(Event event) {
        heard.add(event.get("number"));
    }

    private void assertHeard(Object... expected) {
        eventually(() -> assertThat(heard).containsExactly(expected));
    }

    @Test
    void anEventHasItsFieldsAndTheTimeAtWhichItHappened() {
        EventSource clock = mpit.sources().getFirst();
        assertThat(List.of(clock.index(), clock.ordered(), clock.ticksPerSecond()))
                .containsExactly(0, false, 1_000_000_000L);
        assertThat(task().fields()).extracting(Field::name).containsExactly("pool", "number", "bytes");
        EventRing ring = mpit.ring(List.of(task()), 4, WhenFull.DROP);
        long before = mpit.timestamp(clock);
        subject.emit(pool, 5, 1);
        long after = mpit.timestamp(clock);

        assertThat(ring.drain(event -> {
                    assertThat(event.source()).isEqualTo(clock);
                    assertThat(event.timestamp()).isBetween(before, after);
                    ByteBuffer copy = ByteBuffer.allocate(24);
                    event.copyTo(copy);
                    assertThat(copy.getLong(task().displacement(2))).isEqualTo(40);
                    long[] tooShort = new long[2];
                    assertThat(event.copyTo(tooShort)).isEqualTo(3);
                    assertThat(tooShort).containsExactly(pool, 5);
                    refused(INVALID_INDEX, () -> event.get(3));
                }))
                .isEqualTo(1);
        refused(INVALID_INDEX, () -> mpit.timestamp(new EventSource(1, "other", "", true, 1, 1)));
    }

    @Test
    void anEventIsValidOnlyInItsCallback() {
        EventRegistration registration = mpit.subscribe(task(), heard::add);
        subject.emit(pool, 1, 1);
        eventually(() -> assertThat(heard).hasSize(1));
        CompletableFuture<Boolean> freed = new CompletableFuture<>();
        registration.close(() -> freed.complete(true));
        freed.join();

        Event stale = (Event) heard.getFirst();
        refused(INVALID_HANDLE, () -> stale.get(0));
        refused(INVALID_HANDLE, stale::timestamp);
    }

    @Test
    void aBoundRegistrationHearsItsLiveObjectOnceItHasACallback() {
        long other = subject.publish("other");
        EventRegistration registration = mpit.register(task(), object(pool));
        subject.emit(pool, 1, 1);
        registration.onEvent(CallbackSafety.THREAD_SAFE, this::hear);
        subject.emit(other, 2, 1);
        subject.emit(pool, 3, 1);
        assertHeard(3L);

        subject.retire(pool);
        subject.emit(pool, 4, 1);
        mpit.subscribe(task(), this::hear);
        subject.emit(other, 5, 1);
        assertHeard(3L, 5L);
    }

    @Test
    void theLowestLevelThatIsSafeEnoughGetsTheEvent() {
        CallbackSafety required = way == Way.OPEN ? CallbackSafety.THREAD_SAFE : CallbackSafety.NONE;
        EventRegistration registration = mpit.register(task());
        for (CallbackSafety level : CallbackSafety.values()) {
            registration.onEvent(level, event -> heard.add("replaced"));
            registration.onEvent(level, event -> heard.add(List.of(level, event.requiredSafety())));
        }
        subject.emit(pool, 1, 1);
        assertHeard(List.of(required, required));

        registration.onEvent(CallbackSafety.NONE, null);
        registration.onEvent(CallbackSafety.MPI_RESTRICTED, null);
        registration.onEvent(CallbackSafety.THREAD_SAFE, null);
        subject.emit(pool, 2, 1);
        assertHeard(List.of(required, required), List.of(CallbackSafety.ASYNC_SIGNAL_SAFE, required));
    }

    @Test
    void lossesAreCountedExactlyAndReportedFirst() {
        EventRegistration registration = mpit.register(task());
        registration.onDropped((count, source) -> heard.add("replaced"));
        registration.onDropped((count, source) -> heard.add("lost " + count));
        loseEightThenHearTwo(registration);
        assertHeard("lost 8", 1L, 2L);
    }

    @Test
    void lossesAreNotRecordedWithoutAHandler() {
        EventRegistration registration = mpit.register(task());
        loseEightThenHearTwo(registration);
        assertHeard(1L, 2L);
        registration.onDropped((count, source) -> heard.add("lost " + count));
        subject.emit(pool, 3, 1);
        assertHeard(1L, 2L, 3L);
    }

    private void loseEightThenHearTwo(EventRegistration registration) {
        if (way == Way.OPEN) {
            // No callback is safe enough at first.
            registration.onEvent(CallbackSafety.NONE, this::hear);
            subject.emit(pool, 100, 8);
            registration.onEvent(CallbackSafety.THREAD_SAFE, this::hear);
            subject.emit(pool, 1, 2);
            return;
        }
        // The tool is held in its first callback, so the process's buffer overflows.
        CompletableFuture<Boolean> held = new CompletableFuture<>();
        CompletableFuture<Boolean> resume = new CompletableFuture<>();
        registration.setHints(Map.of("buffer_events", "2"));
        registration.onEvent(CallbackSafety.NONE, event -> {
            if (held.complete(true)) {
                resume.join();
            } else {
                hear(event);
            }
        });
        subject.emit(pool, 0, 1);
        held.join();
        subject.emit(pool, 1, 10);
        resume.complete(true);
    }

    @Test
    void aCallbackMayFreeItsOwnRegistration() {
        EventRegistration registration = mpit.register(task());
        registration.onEvent(CallbackSafety.THREAD_SAFE, event -> {
            registration.close(() -> heard.add("freed"));
            hear(event);
        });
        subject.emit(pool, 1, 5);
        assertHeard(1L, "freed");
        refused(INVALID_HANDLE, registration::close);
    }

    @Test
    void hintsChangeOnlyWhatTheyName() {
        EventRegistration registration = mpit.register(task());
        Map<String, String> defaults = registration.hints();
        registration.hints().clear();
        registration.setHints(Map.of("unknown", "1", "buffer_events", "many"));
        assertThat(registration.hints()).isEqualTo(defaults).isNotEmpty();
        registration.setHints(Map.of("buffer_events", "64"));
        assertThat(registration.hints()).isEqualTo(Map.of("buffer_events", "64"));
    }

    @Test
    void aCallbackThatThrowsHarmsNobody() {
        mpit.subscribe(task(), event -> {
            throw new StackOverflowError("planted by a test");
        });
        mpit.subscribe(task(), this::hear);
        subject.emit(pool, 1, 2);
        assertHeard(1L, 2L);
    }

    @Test
    void aCallbackMayUseHandles() {
        PvarHandle peak = started("pool_queue_highwatermark");
        subject.add(pool, "pool_queue", 4);
        mpit.subscribe(task(), event -> {
            peak.stop();
            peak.start();
            heard.add(peak.readReset());
        });
        subject.emit(pool, 1, 1);
        assertHeard(4L);
    }

    @Test
    void aRingKeepsTheOldestAndCountsTheRest() {
        EventRing ring = mpit.ring(List.of(task()), 3, WhenFull.DROP);
        subject.emit(pool, 1, 10);
        assertThat(ring.drain(this::hear, 2)).isEqualTo(2);
        subject.emit(pool, 11, 3);
        ring.stop();
        subject.emit(pool, 20, 1);
        ring.drain(this::hear);

        assertThat(heard).containsExactly(1L, 2L, 3L, 11L, 12L);
        assertThat(ring.dropped()).isEqualTo(8);
        ring.close();
        refused(INVALID_HANDLE, ring::dropped);
        refused(INVALID, () -> mpit.ring(List.of(task()), 0, WhenFull.DROP));
    }

    @Test
    void onlyAToolInsideTheProcessCanMakeItWait() {
        if (way != Way.OPEN) {
            refused(NOT_SUPPORTED, () -> mpit.ring(List.of(task()), 4, WhenFull.WAIT));
            return;
        }
        EventRing ring = mpit.ring(List.of(task()), 64, WhenFull.WAIT);
        List<CompletableFuture<Void>> writers = LongStream.range(0, 3)
                .mapToObj(writer -> CompletableFuture.runAsync(
                        () -> subject.emit(writer, 0, 3000), work -> new Thread(work).start()))
                .toList();
        long[] next = new long[3];
        while (LongStream.of(next).sum() < 9000) {
            ring.drain(event -> assertThat(event.get("number")).isEqualTo(next[(int) event.get("pool")]++));
        }
        writers.forEach(CompletableFuture::join);
        assertThat(ring.dropped()).isZero();
    }

    @Test
    void regionsNest() {
        subject.enterAndLeave("declares", "the events");
        EventRing ring = mpit.ring(List.of(mpit.event("region_entered"), mpit.event("region_left")), 8, WhenFull.DROP);
        subject.enterAndLeave("solve", "größe");
        ring.drain(event ->
                heard.add(event.type().name() + " " + mpit.regionName(event.get("region")) + " " + event.get("depth")));
        assertThat(heard)
                .containsExactly(
                        "region_entered solve 0",
                        "region_entered größe 1",
                        "region_left größe 1",
                        "region_left solve 0");
    }
}
