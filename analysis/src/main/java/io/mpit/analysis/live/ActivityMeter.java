package io.mpit.analysis.live;

import io.mpit.Binding;
import io.mpit.MpitException;
import io.mpit.MpitObject;
import io.mpit.Snapshot;
import io.mpit.Value;
import io.mpit.analysis.hang.BlockedThread;
import io.mpit.analysis.hang.Diagnosis;
import io.mpit.analysis.hang.JobState;
import io.mpit.analysis.hang.RankState;
import io.mpit.analysis.hang.Wait;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns the totals of a job's ranks into rates, from one reading to the next. */
public final class ActivityMeter {
    private final Watchlist watchlist;
    private Map<Integer, Reading> earlier = Map.of();
    private @Nullable JobState earlierState;

    private record Reading(Snapshot values, RankState state) {}

    public ActivityMeter(Watchlist watchlist) {
        this.watchlist = watchlist;
    }

    /** What the job has done since the last call; at the first, since it began. */
    public JobActivity read(WatchedJob job) {
        Map<Integer, Reading> readings = new HashMap<>();
        List<RankActivity> ranks = new ArrayList<>();
        for (WatchedProcess process : job.processes()) {
            try {
                RankReader reader = new RankReader(process);
                Reading now = new Reading(reader.values(), reader.state());
                ranks.add(new Interval(process, earlier.get(process.rank()), now).activity());
                readings.put(process.rank(), now);
            } catch (MpitException unreadable) {
                watchlist.warn(unreadable);
            }
        }
        JobState state = new JobState(
                job.size(), readings.values().stream().map(Reading::state).toList());
        Diagnosis diagnosis = earlierState == null ? Diagnosis.of(state) : Diagnosis.of(earlierState, state);
        earlier = readings;
        earlierState = state;
        return new JobActivity(job, ranks, diagnosis);
    }

    private record Interval(
            WatchedProcess process, @Nullable Reading before, Reading after) {
        RankActivity activity() {
            Snapshot values = after.values();
            int slot = shownSlot();
            String operation = textAt("comm_operation", slot)
                    .filter(name -> !name.equals("none"))
                    .orElse("");
            return new RankActivity(
                    process.rank(),
                    process.info().pid(),
                    state(slot),
                    operation,
                    waitShares(),
                    awaitedRank(),
                    new RankActivity.Flow(perSecond("comm_messages_sent"), perSecond("comm_bytes_sent")),
                    new RankActivity.Flow(perSecond("comm_messages_received"), perSecond("comm_bytes_received")),
                    CoreValues.number(values, "comm_posted_queue_length"),
                    CoreValues.number(values, "comm_unexpected_queue_length"),
                    share("jvm_cpu_time"),
                    CoreValues.number(values, "jvm_heap_used"));
        }

        /** The first thread that is in the library. */
        private int shownSlot() {
            long[] states = CoreValues.find(after.values(), "comm_state")
                    .map(Value::asLongs)
                    .orElse(new long[0]);
            for (int slot = 0; slot < states.length; slot++) {
                if (states[slot] != 0) return slot;
            }
            return 0;
        }

        private Optional<String> textAt(String pvar, int slot) {
            return CoreValues.find(after.values(), pvar).map(value -> value.text(slot));
        }

        private String state(int slot) {
            RankState.Condition condition = after.state().condition();
            if (condition != RankState.Condition.RUNNING) {
                return condition.name().toLowerCase(Locale.ROOT);
            }
            return switch (textAt("comm_state", slot).orElse("outside")) {
                case "outside" -> "computing";
                case "working" -> "working";
                default -> "waiting";
            };
        }

        /** A sleeper adds to its wait time in steps, which would make one long wait flicker around 100 %. */
        private Optional<Wait> unbrokenWait() {
            for (BlockedThread thread : after.state().blocked()) {
                if (after.state().ageNanos(thread.sinceNanos()) >= nanos()) {
                    return Optional.of(thread.waits().getFirst());
                }
            }
            return Optional.empty();
        }

        /** Several threads can wait at once; then the shares are scaled to add up to 1. */
        private Map<Wait.Cause, Double> waitShares() {
            Map<Wait.Cause, Double> shares = new EnumMap<>(Wait.Cause.class);
            Optional<Wait> unbroken = unbrokenWait();
            double scale = Math.max(1, share("comm_wait_time"));
            for (Wait.Cause cause : Wait.Cause.values()) {
                double counted = share("comm_wait_time_" + cause.name().toLowerCase(Locale.ROOT)) / scale;
                shares.put(
                        cause,
                        unbroken.map(wait -> wait.cause() == cause ? 1.0 : 0.0).orElse(counted));
            }
            return shares;
        }

        private int awaitedRank() {
            int awaited = unbrokenWait().map(wait -> wait.envelope().peer()).orElse(-1);
            if (awaited >= 0) return awaited;
            Map<Integer, Long> earlierWaits = before == null ? Map.of() : waitsByPeer(before.values());
            long longest = 0;
            for (Map.Entry<Integer, Long> peer : waitsByPeer(after.values()).entrySet()) {
                long waited = peer.getValue() - earlierWaits.getOrDefault(peer.getKey(), 0L);
                if (waited > longest) {
                    longest = waited;
                    awaited = peer.getKey();
                }
            }
            return awaited;
        }

        private static Map<Integer, Long> waitsByPeer(Snapshot values) {
            Map<Integer, Long> waits = new HashMap<>();
            values.catalog().findPvar("comm_peer_wait_time").ifPresent(pvar -> {
                for (MpitObject peer : values.objects(Binding.PEER)) {
                    waits.put((int) peer.id(), values.value(pvar, peer).asLong());
                }
            });
            return waits;
        }

        private double perSecond(String pvar) {
            return 1e9 * share(pvar);
        }

        /** The growth of a total for each nanosecond. */
        private double share(String pvar) {
            long start = before == null ? 0 : CoreValues.number(before.values(), pvar);
            return (double) Math.max(0, CoreValues.number(after.values(), pvar) - start) / nanos();
        }

        private long nanos() {
            long start = before == null
                    ? process.info().startNanos()
                    : before.state().nowNanos();
            long nanos = after.state().nowNanos() - start;
            // The clock of a dead rank stands still, or falls back to its last heartbeat.
            return nanos > 0 ? nanos : Long.MAX_VALUE;
        }
    }
}
