package io.mpit.analysis.report;

import io.mpit.analysis.profile.JobProfile;
import io.mpit.analysis.text.Units;
import io.mpit.sampler.profile.Activity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What to do about one kind of wait.
 *
 * @param waitedFor ends the sentence "Rank 1 waited ..."
 * @param evidence what speaks for the setting
 */
record Advice(String kind, String waitedFor, String text, List<String> settings, List<String> evidence) {
    private static final String EAGER_LIMIT = "comm_eager_limit";

    /** Past this size, buffering a message costs its receiver more than the wait costs its sender. */
    private static final long LARGEST_EAGER = 1 << 20;

    private static final String RING_SIZE = "comm_ring_size";

    /** What a ring size of 0 stands for, in a job of few ranks. */
    private static final long USUAL_RING = 256 << 10;

    private Advice(String kind, String waitedFor, String text) {
        this(kind, waitedFor, text, List.of(), List.of());
    }

    /** Returns the change to the program that cures a kind of wait state. */
    static Advice forWaits(String kind) {
        return switch (kind) {
            case "late_sender" ->
                new Advice(
                        kind,
                        "for messages that were sent late",
                        "Send each message as soon as its data is ready, or start the receive with iRecv and"
                                + " compute until the data is needed.");
            case "late_receiver" ->
                new Advice(
                        kind,
                        "for receives that were posted late",
                        "Start the send with iSend, and compute before you wait for it.");
            case "full_buffer" ->
                new Advice(
                        kind,
                        "for room to send, while the receiver stayed out of the library",
                        "Start a burst of sends with iSend, and compute before you wait for them.");
            case "wait_at_collective" ->
                new Advice(
                        kind,
                        "for other ranks in collectives",
                        "Call the collective less often, or start its non-blocking form and compute until the"
                                + " result is needed.");
            case "wrong_order" ->
                new Advice(
                        kind,
                        "for one message while an earlier one was ready",
                        "Receive messages in the order in which they arrive, with ANY_SOURCE, ANY_TAG or waitAny.");
            default -> throw new IllegalArgumentException("no advice for waits of kind " + kind);
        };
    }

    /** Returns a setting that cures the same waits with no change to the program, or else this advice. */
    Advice tunedTo(JobProfile job, Activity cause) {
        return cause == Activity.LATE_RECEIVER ? eagerLimit(job).orElse(this) : this;
    }

    private Optional<Advice> eagerLimit(JobProfile job) {
        long limit = sizeSetting(job, EAGER_LIMIT);
        long size = job.distribution("comm_message_size")
                .map(sizes -> sizes.max() <= LARGEST_EAGER ? sizes.max() : sizes.p99())
                .orElse((long) (job.total("comm_bytes_sent") / Math.max(1, job.total("comm_messages_sent"))));
        if (size <= limit || size > LARGEST_EAGER) return Optional.empty();
        long raised = Long.highestOneBit(2 * size - 1);
        List<String> settings = new ArrayList<>(List.of(EAGER_LIMIT + "=" + raised));
        // An eager message that does not fit the ring would wait for room instead.
        long ring = sizeSetting(job, RING_SIZE);
        if (2 * raised > (ring == 0 ? USUAL_RING : ring)) settings.add(RING_SIZE + "=" + 2 * raised);
        return Optional.of(new Advice(
                "eager_limit",
                waitedFor,
                "Raise " + EAGER_LIMIT + ", so that these sends return without waiting for their receives.",
                settings,
                List.of("Messages of up to " + Units.bytes(size) + " are above the eager limit of " + Units.bytes(limit)
                        + ".")));
    }

    /** Returns a size setting, or the largest number if the job has none, so that nothing is above it. */
    private static long sizeSetting(JobProfile job, String name) {
        String value = job.settings().getOrDefault(name, "");
        return value.matches("[0-9]{1,18}") ? Long.parseLong(value) : Long.MAX_VALUE;
    }
}
