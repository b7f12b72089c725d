package io.mpit.sampler.profile;

import io.mpit.Event;
import io.mpit.Region;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Times regions exactly, from their events. Past its limits, a region's time stays with the region around it. */
final class RegionTimes {
    static final int MOST_PATHS = 1024;
    static final int MOST_DEPTH = 32;

    private static final int REGION_FIELD = 0;
    private static final int DEPTH_FIELD = 1;

    private final RecordingClock clock;
    private final LongFunction<String> names;
    private final Node root = new Node(List.of());
    private final AtomicInteger paths = new AtomicInteger();
    private final Map<Long, Visit> innermostByThread = new ConcurrentHashMap<>();

    private static final class Node {
        final List<String> path;
        final Map<String, Node> children = new ConcurrentHashMap<>();
        final AtomicLong calls = new AtomicLong();
        final AtomicLong nanos = new AtomicLong();

        Node(List<String> path) {
            this.path = path;
        }
    }

    private record Visit(
            Node node,
            long depth,
            long enteredNanos,
            @Nullable Visit outer) {}

    RegionTimes(RecordingClock clock, LongFunction<String> names) {
        this.clock = clock;
        this.names = names;
    }

    /** Takes the regions that a thread is already in as entered now. */
    void enterOpenOnes(long threadId) {
        List<String> open = Region.of(threadId);
        for (int depth = 0; depth < open.size(); depth++) enter(threadId, open.get(depth), depth);
    }

    void entered(Event event) {
        enter(event.threadId(), names.apply(event.get(REGION_FIELD)), event.get(DEPTH_FIELD));
    }

    private void enter(long threadId, String name, long depth) {
        Visit outer = innermostByThread.get(threadId);
        Node node = child(outer == null ? root : outer.node(), name);
        if (node != null) innermostByThread.put(threadId, new Visit(node, depth, clock.now(), outer));
    }

    void left(Event event) {
        Visit visit = innermostByThread.get(event.threadId());
        // Other depths are of regions that were past a limit, or were entered before the profile began.
        if (visit == null || visit.depth() != event.get(DEPTH_FIELD)) return;
        Visit outer = visit.outer();
        if (outer == null) {
            innermostByThread.remove(event.threadId());
        } else {
            innermostByThread.put(event.threadId(), outer);
        }
        long nanos = clock.now() - visit.enteredNanos();
        if (nanos > 0 || clock.isRunning()) {
            visit.node().calls.incrementAndGet();
            visit.node().nanos.addAndGet(Math.max(0, nanos));
        }
    }

    /** Returns the regions that a thread is in, outermost first. */
    List<String> pathOf(long threadId) {
        Visit visit = innermostByThread.get(threadId);
        return visit == null ? root.path : visit.node().path;
    }

    /** Returns the totals, counting regions that are still open as if they were left now. */
    List<Profile.Region> regions() {
        Map<Node, List<Visit>> open = new HashMap<>();
        for (Visit innermost : innermostByThread.values()) {
            for (Visit visit = innermost; visit != null; visit = visit.outer()) {
                open.computeIfAbsent(visit.node(), _ -> new ArrayList<>()).add(visit);
            }
        }
        List<Profile.Region> regions = new ArrayList<>();
        addChildren(root, open, clock.now(), regions);
        return regions;
    }

    private static void addChildren(Node parent, Map<Node, List<Visit>> open, long now, List<Profile.Region> regions) {
        for (Node node : parent.children.values()) {
            List<Visit> visits = open.getOrDefault(node, List.of());
            long calls = node.calls.get() + visits.size();
            long nanos = node.nanos.get();
            for (Visit visit : visits) nanos += Math.max(0, now - visit.enteredNanos());
            if (calls > 0) regions.add(new Profile.Region(node.path, calls, nanos));
            addChildren(node, open, now, regions);
        }
    }

    private @Nullable Node child(Node parent, String region) {
        Node known = parent.children.get(region);
        if (known != null || parent.path.size() == MOST_DEPTH || paths.get() >= MOST_PATHS) return known;
        List<String> path = new ArrayList<>(parent.path);
        path.add(region);
        return parent.children.computeIfAbsent(region, _ -> {
            paths.incrementAndGet();
            return new Node(List.copyOf(path));
        });
    }
}
