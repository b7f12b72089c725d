package io.mpit.sampler.profile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Scales samples to the library's own timers.
 *
 * <p>Samples are few, and on a busy machine they are biased: the sampler gets a core when the program gives one up. So
 * the timers say how much time went to each activity, and the samples only say where.
 */
final class Calibration {
    private Calibration() {}

    /**
     * Returns slices in which each timed activity adds up to its timer, and each thread to the time that it was
     * sampled; computing takes up the difference. Only if a thread would overflow is its time in the library cut.
     */
    static List<Slice> apply(List<Slice> sampled, Map<Activity, Long> timed) {
        if (sampled.isEmpty()) return sampled;
        Map<String, Long> lengths = new LinkedHashMap<>();
        for (Slice slice : sampled) lengths.merge(slice.thread(), slice.nanos(), Long::sum);

        String busiest = mostInLibrary(sampled);
        List<Slice> library = new ArrayList<>();
        for (Activity activity : Activity.values()) {
            if (activity == Activity.COMPUTING) continue;
            List<Slice> slices = new ArrayList<>(sampled);
            slices.removeIf(slice -> slice.activity() != activity);
            library.addAll(scale(slices, timed.getOrDefault(activity, sum(slices)), busiest, activity));
        }

        List<Slice> calibrated = new ArrayList<>();
        lengths.forEach((thread, length) -> {
            List<Slice> inside = new ArrayList<>(library);
            inside.removeIf(slice -> !slice.thread().equals(thread));
            List<Slice> outside = new ArrayList<>(sampled);
            outside.removeIf(slice -> !slice.thread().equals(thread) || slice.activity() != Activity.COMPUTING);
            long insideNanos = Math.min(length, sum(inside));
            calibrated.addAll(scale(inside, insideNanos, thread, Activity.WORKING));
            calibrated.addAll(scale(outside, length - insideNanos, thread, Activity.COMPUTING));
        });
        return calibrated;
    }

    /** Scales slices to add up to a total. If no sample saw that time, it goes to a slice with no place. */
    private static List<Slice> scale(List<Slice> slices, long total, String thread, Activity activity) {
        if (total <= 0) return List.of();
        long sum = sum(slices);
        if (sum == 0) return List.of(new Slice(thread, List.of(), activity, Slice.NO_PEER, "", List.of(), total, 0));
        List<Slice> scaled = new ArrayList<>(slices.size());
        long seen = 0;
        long given = 0;
        for (Slice slice : slices) {
            seen += slice.nanos();
            long upToHere = seen == sum ? total : Math.min(total, Math.round((double) seen / sum * total));
            scaled.add(slice.withNanos(upToHere - given));
            given = upToHere;
        }
        return scaled;
    }

    private static String mostInLibrary(List<Slice> slices) {
        Map<String, Long> nanos = new HashMap<>();
        String most = slices.getFirst().thread();
        for (Slice slice : slices) {
            if (slice.activity() == Activity.COMPUTING) continue;
            long mostNanos = nanos.getOrDefault(most, 0L);
            if (nanos.merge(slice.thread(), slice.nanos(), Long::sum) > mostNanos) most = slice.thread();
        }
        return most;
    }

    private static long sum(List<Slice> slices) {
        long sum = 0;
        for (Slice slice : slices) sum += slice.nanos();
        return sum;
    }
}
