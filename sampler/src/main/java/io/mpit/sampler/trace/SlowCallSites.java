package io.mpit.sampler.trace;

import io.mpit.Event;
import io.mpit.sampler.Stacks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the program's line behind each long wait, and raises it as an event so that it takes its place in the trace.
 * Walking the stack takes about a hundredth of the shortest wait that it is done for.
 */
final class SlowCallSites {
    private static final long LONG_WAIT_NANOS = 1_000_000;

    private final ThreadLocal<long[]> waitBegan = ThreadLocal.withInitial(() -> new long[] {System.nanoTime()});

    private final List<String> sites = new ArrayList<>();
    private final Map<String, Integer> numbers = new HashMap<>();

    void waitBegun(Event event) {
        waitBegan.get()[0] = event.timestamp();
    }

    void waitEnded(Event event) {
        if (event.timestamp() - waitBegan.get()[0] < LONG_WAIT_NANOS) return;
        StackTraceElement[] stack = new Throwable().getStackTrace();
        int caller = Stacks.libraryEntry(stack) + 1;
        if (caller > 0 && caller < stack.length) {
            TraceSettings.CALL_SITE.emitAt(event.timestamp(), numberOf(stack[caller].toString()), 0, 0, 0, 0, 0, 0);
        }
    }

    private synchronized int numberOf(String site) {
        if (numbers.putIfAbsent(site, sites.size()) == null) sites.add(site);
        return numbers.getOrDefault(site, 0);
    }

    synchronized String siteOf(long number) {
        return sites.get((int) number);
    }
}
