package io.mpit;

import io.mpit.spi.Regions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A named phase of the program on one thread; see {@link Mpit#region}. Entering and leaving raise the events
 * {@code region_entered} and {@code region_left}.
 */
public final class Region implements AutoCloseable {
    private static final Map<Long, Region> INNERMOST = new ConcurrentHashMap<>();

    private final int id;
    private final Long thread;
    private final @Nullable Region outer;
    private final int depth;
    private boolean closed;

    private Region(int id, Long thread, @Nullable Region outer) {
        this.id = id;
        this.thread = thread;
        this.outer = outer;
        this.depth = outer == null ? 0 : outer.depth + 1;
    }

    static Region enter(String name) {
        Long thread = Thread.currentThread().getId();
        Region region = new Region(Regions.idOf(name), thread, INNERMOST.get(thread));
        INNERMOST.put(thread, region);
        Regions.ENTERED.emit(region.id, region.depth);
        return region;
    }

    /** The regions that a thread of this process is in now, outermost first. Any thread may ask. */
    public static List<String> of(long threadId) {
        Region region = INNERMOST.get(threadId);
        String[] names = new String[region == null ? 0 : region.depth + 1];
        for (; region != null; region = region.outer) {
            names[region.depth] = region.name();
        }
        return List.of(names);
    }

    public String name() {
        return Regions.nameOf(id);
    }

    /** Leaves this region, and any inside it that were left open. Call it on the thread that entered. */
    @Override
    public void close() {
        if (closed) {
            return;
        }
        for (Region open = INNERMOST.get(thread); open != null && open.depth >= depth; open = open.outer) {
            open.closed = true;
            Regions.LEFT.emit(open.id, open.depth);
        }
        if (outer == null) {
            INNERMOST.remove(thread);
        } else {
            INNERMOST.put(thread, outer);
        }
    }
}
