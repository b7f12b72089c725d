package io.mpit.sampler.profile;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Samples, added up by place. As the table fills, new places keep less detail, so its size is bounded. */
final class Samples {
    /** From this many places on, a new one keeps only its innermost line. */
    static final int MOST_STACKS = 4096;

    /** From this many on, it keeps only its thread and activity. */
    static final int MOST_SITES = 2 * MOST_STACKS;

    private final Map<Place, Tally> tallies = new LinkedHashMap<>();

    /** Where a sample fell. */
    record Place(String thread, List<String> region, Activity activity, int peer, CallStack stack) {
        Place doing(Activity other, CallStack at) {
            return new Place(thread, region, other, Slice.NO_PEER, at);
        }

        // A record's own equals and hashCode take tens of milliseconds to link, which the job would pay for.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Place that
                    && activity == that.activity
                    && peer == that.peer
                    && thread.equals(that.thread)
                    && region.equals(that.region)
                    && stack.equals(that.stack);
        }

        @Override
        public int hashCode() {
            return 31 * (31 * (31 * (31 * thread.hashCode() + region.hashCode()) + activity.hashCode()) + peer)
                    + stack.hashCode();
        }
    }

    private static final class Tally {
        long nanos;
        long samples;
    }

    /** Adds one sample that stands for some time. */
    void add(Place place, long nanos) {
        Place kept = place;
        if (tallies.size() >= MOST_STACKS && !tallies.containsKey(kept)) {
            kept = new Place(place.thread, place.region, place.activity, place.peer, place.stack.siteOnly());
        }
        if (tallies.size() >= MOST_SITES && !tallies.containsKey(kept)) {
            kept = new Place(place.thread, List.of(), place.activity, Slice.NO_PEER, CallStack.NONE);
        }
        Tally tally = tallies.computeIfAbsent(kept, _ -> new Tally());
        tally.nanos += nanos;
        tally.samples++;
    }

    /** Returns the samples as they fell, before {@link Calibration}. */
    List<Slice> slices() {
        List<Slice> slices = new ArrayList<>(tallies.size());
        for (Map.Entry<Place, Tally> entry : tallies.entrySet()) {
            Place place = entry.getKey();
            slices.add(new Slice(
                    place.thread,
                    place.region,
                    place.activity,
                    place.peer,
                    place.stack.call(),
                    place.stack.frames(),
                    entry.getValue().nanos,
                    entry.getValue().samples));
        }
        return slices;
    }
}
