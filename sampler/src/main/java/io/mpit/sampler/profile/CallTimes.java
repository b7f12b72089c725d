package io.mpit.sampler.profile;

import io.mpit.Buckets;
import io.mpit.Event;
import io.mpit.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Counts and times every call to the library exactly, by operation, from the events on the calling thread. */
final class CallTimes {
    /** The state word has eight bits for an operation. */
    private static final int MOST_OPERATIONS = 256;

    private static final int OPERATION_FIELD = 0;

    /** Follows the buckets. */
    private static final int SUM = Buckets.SIZE;

    private final RecordingClock clock;
    private final ThreadLocal<Entry> entries = ThreadLocal.withInitial(Entry::new);
    private final AtomicReferenceArray<@Nullable Tally> tallies = new AtomicReferenceArray<>(MOST_OPERATIONS);

    /** A thread's outermost call. The calls that its callbacks make count as part of it. */
    private static final class Entry {
        int depth;
        long nanos;
    }

    private record Tally(String operation, AtomicLongArray words) {}

    CallTimes(RecordingClock clock) {
        this.clock = clock;
    }

    void entered(Event event) {
        Entry entry = entries.get();
        if (entry.depth++ == 0) entry.nanos = event.timestamp();
    }

    void left(Event event) {
        Entry entry = entries.get();
        // A depth of 0 is a call that was entered before the profile began.
        if (entry.depth == 0 || --entry.depth > 0 || !clock.isRunning()) return;
        long nanos = Math.max(0, event.timestamp() - entry.nanos);
        AtomicLongArray words = tallyOf(event).words();
        words.incrementAndGet(Buckets.indexOf(nanos));
        words.addAndGet(SUM, nanos);
    }

    List<Profile.Operation> operations() {
        List<Profile.Operation> operations = new ArrayList<>();
        for (int code = 0; code < MOST_OPERATIONS; code++) {
            Tally tally = tallies.get(code);
            if (tally == null) continue;
            AtomicLongArray words = tally.words();
            operations.add(new Profile.Operation(tally.operation(), words.get(SUM), History.buckets(words::get)));
        }
        return operations;
    }

    private Tally tallyOf(Event event) {
        int code = (int) event.get(OPERATION_FIELD);
        Tally known = tallies.get(code);
        if (known != null) return known;
        Field field = event.type().fields().get(OPERATION_FIELD);
        Tally made = new Tally(field.format(code), new AtomicLongArray(SUM + 1));
        Tally raced = tallies.compareAndExchange(code, null, made);
        return raced == null ? made : raced;
    }
}
