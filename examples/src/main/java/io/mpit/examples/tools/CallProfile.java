package io.mpit.examples.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mpit.Event;
import io.mpit.EventRegistration;
import io.mpit.Mpit;
import io.mpit.Tool;
import io.mpit.ToolContext;
import java.lang.StackWalker.StackFrame;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Counts the exact calls and time at each call site, over all ranks, as mpiP does. {@code MPI.pControl(0)} pauses it.
 * Finding a site takes some microseconds, which are not counted as the call's.
 */
public final class CallProfile implements Tool {
    /** When each call that the thread is in began; a user's operation may call in again. */
    private static final ThreadLocal<Deque<Long>> ENTERED = ThreadLocal.withInitial(ArrayDeque::new);

    private record Cost(long calls, long nanos, long longestNanos) {
        Cost plus(Cost other) {
            return new Cost(calls + other.calls, nanos + other.nanos, Math.max(longestNanos, other.longestNanos));
        }
    }

    private final Map<String, Cost> sites = new ConcurrentHashMap<>();
    private List<EventRegistration> registrations = List.of();
    private volatile boolean paused;
    private long startNanos;

    @Override
    public void onInit(ToolContext context) {
        Mpit mpit = context.mpit();
        registrations = List.of(
                mpit.subscribe(mpit.event("comm_call_entered"), this::entered),
                mpit.subscribe(mpit.event("comm_call_left"), this::left),
                mpit.subscribe(mpit.event("profile_control"), event -> paused = event.get("level") == 0));
        startNanos = System.nanoTime();
    }

    private void entered(Event event) {
        ENTERED.get().push(event.timestamp());
    }

    /** It runs on the thread that made the call, so the stack shows the site. */
    private void left(Event event) {
        Long entered = ENTERED.get().poll();
        if (entered == null || paused) return;
        long nanos = event.timestamp() - entered;
        int field = event.type().field("operation");
        String operation = event.type().fields().get(field).format(event.get(field));
        sites.merge(operation + " at " + callSite(), new Cost(1, nanos, nanos), Cost::plus);
    }

    private static String callSite() {
        return StackWalker.getInstance()
                .walk(frames -> frames.dropWhile(frame -> !isLibrary(frame))
                        .filter(frame ->
                                !isLibrary(frame) && !frame.getClassName().startsWith("java."))
                        .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                        .findFirst()
                        .orElse("?"));
    }

    private static boolean isLibrary(StackFrame frame) {
        return frame.getClassName().startsWith("mpi.") || frame.getClassName().startsWith("io.mpit.core.");
    }

    @Override
    public void onFinalize(ToolContext context) {
        registrations.forEach(EventRegistration::close);
        StringBuilder own = new StringBuilder(System.nanoTime() - startNanos + "\n");
        sites.forEach((site, cost) ->
                own.append(cost.calls + " " + cost.nanos + " " + cost.longestNanos + " " + site + "\n"));
        List<byte[]> all = context.gather(own.toString().getBytes(UTF_8));
        if (context.rank() == 0) print(all);
    }

    private static void print(List<byte[]> ranks) {
        Map<String, Cost> merged = new HashMap<>();
        long jobNanos = 0;
        row("%4s %12s %12s %7s", "RANK", "APP ms", "MPI ms", "MPI %");
        for (int rank = 0; rank < ranks.size(); rank++) {
            List<String> lines = new String(ranks.get(rank), UTF_8).lines().toList();
            long appNanos = Long.parseLong(lines.getFirst());
            long mpiNanos = 0;
            for (String line : lines.subList(1, lines.size())) {
                String[] words = line.split(" ", 4);
                Cost cost = new Cost(Long.parseLong(words[0]), Long.parseLong(words[1]), Long.parseLong(words[2]));
                merged.merge(words[3], cost, Cost::plus);
                mpiNanos += cost.nanos;
            }
            jobNanos += appNanos;
            row("%4d %12.1f %12.1f %7.1f", rank, appNanos / 1e6, mpiNanos / 1e6, 100.0 * mpiNanos / appNanos);
        }
        row("%n%10s %12s %7s %12s  %s", "CALLS", "TOTAL ms", "APP %", "LONGEST ms", "SITE");
        Comparator<Map.Entry<String, Cost>> byTime = Comparator.comparingLong(site -> site.getValue().nanos);
        for (Map.Entry<String, Cost> site :
                merged.entrySet().stream().sorted(byTime.reversed()).toList()) {
            Cost cost = site.getValue();
            double share = 100.0 * cost.nanos / jobNanos;
            row(
                    "%10d %12.3f %7.1f %12.3f  %s",
                    cost.calls, cost.nanos / 1e6, share, cost.longestNanos / 1e6, site.getKey());
        }
    }

    @SuppressWarnings("AnnotateFormatMethod") // The example compiles without Error Prone's annotations.
    private static void row(String format, Object... cells) {
        System.out.println(String.format(Locale.ROOT, format, cells));
    }
}
