package io.mpit.sampler.profile;

import java.util.List;
import java.util.Optional;

/**
 * The time that one thread spent on one activity in one place. A thread's slices add up to the time for which it was
 * profiled, so every table of a report is a grouping of slices.
 *
 * @param thread the thread's name
 * @param region the regions that were open, outermost first
 * @param peer the world rank that was waited for, or {@link #NO_PEER}
 * @param call the library call that the program made, or empty while it computes or if that is not known
 * @param stack the program's frames, outermost first; empty if no stack was taken
 * @param samples how many samples fell here
 */
public record Slice(
        String thread,
        List<String> region,
        Activity activity,
        int peer,
        String call,
        List<Frame> stack,
        long nanos,
        long samples) {
    /** The peer of a slice that waits for no rank in particular. */
    public static final int NO_PEER = -1;

    public Slice {
        region = List.copyOf(region);
        stack = List.copyOf(stack);
    }

    Slice withNanos(long other) {
        return new Slice(thread, region, activity, peer, call, stack, other, samples);
    }

    /** Returns the innermost frame of the program's own code. */
    public Optional<Frame> site() {
        for (Frame frame : stack.reversed()) {
            if (!frame.platform()) return Optional.of(frame);
        }
        return Optional.empty();
    }
}
