package io.mpit.analysis.live;

import io.mpit.Binding;
import io.mpit.Liveness;
import io.mpit.Mpit;
import io.mpit.MpitObject;
import io.mpit.Rows;
import io.mpit.Snapshot;
import io.mpit.analysis.hang.BlockedThread;
import io.mpit.analysis.hang.Envelope;
import io.mpit.analysis.hang.RankState;
import io.mpit.analysis.hang.RankState.Condition;
import io.mpit.analysis.hang.Wait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads what a rank published before it slept. */
final class RankReader {
    private static final Binding ENDPOINT = new Binding("endpoint");
    private static final int BACKGROUND_SLOT = -1;

    /** A sleeper rewrites its record ten times a second, so a rank that outruns this many readings is not asleep. */
    private static final int ATTEMPTS = 5;

    private final WatchedProcess process;
    private final Snapshot values;
    private final @Nullable Sleep sleep;

    /** The tables of one sleep. */
    private record Sleep(Rows waits, Rows posted, Rows unexpected, Rows frames) {}

    RankReader(WatchedProcess process) {
        this.process = process;
        this.sleep = readSleep(process.mpit());
        this.values = process.mpit().snapshot();
    }

    Snapshot values() {
        return values;
    }

    RankState state() {
        List<BlockedThread> blocked = new ArrayList<>();
        List<Wait> background = new ArrayList<>();
        Map<Integer, RankState.Link> links = new HashMap<>();
        if (sleep != null) {
            readWaits(sleep.waits(), blocked, background);
            Rows frames = sleep.frames();
            for (int row = 0; row < frames.size(); row++) {
                links.put(
                        (int) frames.get(row, "peer"),
                        new RankState.Link(frames.get(row, "sent"), frames.get(row, "received")));
            }
        }
        return new RankState(
                process.rank(),
                condition(),
                process.nowNanos(),
                othersMayCall(blocked),
                sleep != null && sleep.waits().omitted() > 0,
                blocked,
                background,
                sleep == null ? lengthOnly("comm_posted_queue_length") : queue(sleep.posted()),
                sleep == null ? lengthOnly("comm_unexpected_queue_length") : queue(sleep.unexpected()),
                links,
                communicators());
    }

    /** The rank takes its waits down while it rewrites the other tables, so waits that stayed vouch for those. */
    private static @Nullable Sleep readSleep(Mpit mpit) {
        if (!mpit.catalog().bindings().contains(ENDPOINT)
                || mpit.objects(ENDPOINT).size() != 1) {
            return null;
        }
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Rows waits = read(mpit, "comm_waits").orElse(null);
            if (waits == null) return null;
            if (waits.size() == 0) continue;
            Optional<Rows> posted = read(mpit, "comm_posted_envelopes");
            Optional<Rows> unexpected = read(mpit, "comm_unexpected_envelopes");
            Optional<Rows> frames = read(mpit, "comm_frames");
            boolean stayed = read(mpit, "comm_waits")
                    .filter(again -> again.version() == waits.version())
                    .isPresent();
            if (stayed && posted.isPresent() && unexpected.isPresent() && frames.isPresent()) {
                return new Sleep(waits, posted.get(), unexpected.get(), frames.get());
            }
        }
        return null;
    }

    private static Optional<Rows> read(Mpit mpit, String table) {
        return mpit.read(mpit.table(table));
    }

    private void readWaits(Rows rows, List<BlockedThread> blocked, List<Wait> background) {
        Map<Long, List<Integer>> rowsBySlot = new LinkedHashMap<>();
        for (int row = 0; row < rows.size(); row++) {
            rowsBySlot
                    .computeIfAbsent(rows.get(row, "slot"), _ -> new ArrayList<>())
                    .add(row);
        }
        long[] javaIds = values.total("comm_thread_java_id").asLongs();
        rowsBySlot.forEach((slot, ofThread) -> {
            List<Wait> waits = ofThread.stream().map(row -> waitIn(rows, row)).toList();
            if (slot == BACKGROUND_SLOT) {
                background.addAll(waits);
            } else {
                long javaId = slot >= 0 && slot < javaIds.length ? javaIds[slot.intValue()] : BACKGROUND_SLOT - slot;
                blocked.add(new BlockedThread(javaId, rows.get(ofThread.getFirst(), "any") != 0, waits));
            }
        });
    }

    private static Wait waitIn(Rows rows, int row) {
        Wait.Cause cause = switch (rows.text(row, "cause")) {
            case "waiting_for_message" -> Wait.Cause.MESSAGE;
            case "waiting_for_receiver" -> Wait.Cause.RECEIVER;
            case "waiting_for_space" -> Wait.Cause.SPACE;
            default -> Wait.Cause.COLLECTIVE;
        };
        return new Wait(rows.text(row, "operation"), cause, envelope(rows, row), rows.get(row, "instance") + 1);
    }

    private static Envelope envelope(Rows rows, int row) {
        return new Envelope(
                rows.get(row, "communicator"),
                (int) Math.max(Envelope.ANY, rows.get(row, "peer")),
                (int) Math.max(Envelope.ANY, rows.get(row, "tag")),
                rows.get(row, "bytes"),
                rows.get(row, "since"));
    }

    private static RankState.Queue queue(Rows rows) {
        List<Envelope> oldest = new ArrayList<>();
        for (int row = 0; row < rows.size(); row++) oldest.add(envelope(rows, row));
        return new RankState.Queue(rows.size() + rows.omitted(), oldest);
    }

    /** The tables of a rank that is awake are from an earlier sleep. */
    private RankState.Queue lengthOnly(String pvar) {
        return new RankState.Queue(CoreValues.number(values, pvar), List.of());
    }

    private Condition condition() {
        String phase = CoreValues.phase(values);
        if (phase.equals("finalized")) return Condition.FINALIZED;
        if (process.liveness() == Liveness.DEAD) return Condition.DEAD;
        if (process.liveness() == Liveness.STALE) return Condition.STOPPED;
        return switch (phase) {
            case "not_started" -> Condition.STARTING;
            case "finalizing" -> Condition.FINALIZING;
            default -> Condition.RUNNING;
        };
    }

    /** A program that declares one thread is believed, unless another has called all the same. */
    private boolean othersMayCall(List<BlockedThread> blocked) {
        boolean sleepersOmitted =
                blocked.size() > 1 && sleep != null && sleep.waits().omitted() > 0;
        if (blocked.isEmpty() || sleepersOmitted) return true;
        String level = values.total("comm_thread_level").toString();
        if (level.equals("serialized") || level.equals("multiple")) return true;
        Set<Long> asleep = blocked.stream().map(BlockedThread::javaId).collect(Collectors.toSet());
        for (long thread : values.total("comm_thread_java_id").asLongs()) {
            if (thread != 0 && !asleep.contains(thread)) return true;
        }
        return false;
    }

    private Map<Long, RankState.Membership> communicators() {
        Map<Long, RankState.Membership> byId = new HashMap<>();
        if (values.catalog().findPvar("comm_collectives_begun").isEmpty()) return byId;
        for (MpitObject communicator : values.objects(Binding.COMMUNICATOR)) {
            Map<String, String> labels = communicator.labels();
            int size = Integer.parseInt(labels.getOrDefault("size", "0"))
                    + Integer.parseInt(labels.getOrDefault("remote_size", "0"));
            long begun = values.readLong("comm_collectives_begun", communicator);
            byId.put(communicator.id(), new RankState.Membership(communicator.name(), size, begun));
        }
        return byId;
    }
}
