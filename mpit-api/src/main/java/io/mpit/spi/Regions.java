package io.mpit.spi;

import io.mpit.ErrorCode;
import io.mpit.MpitException;
import io.mpit.provider.Emitter;
import io.mpit.provider.Provider;
import io.mpit.provider.Topic;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The events of regions, and the numbers that stand for their names. */
public final class Regions implements Provider {
    /** The most region names of one process. Later ones share one name, so that memory stays bounded. */
    public static final int LIMIT = 65_536;

    private static final Topic PROGRAM = Topic.of("program", "What the program says about itself.");

    public static final Emitter ENTERED =
            PROGRAM.event("region_entered", "A thread entered a named region.").fields("region", "depth");
    public static final Emitter LEFT =
            PROGRAM.event("region_left", "A thread left a named region.").fields("region", "depth");

    private static final Map<String, Integer> IDS = new ConcurrentHashMap<>();
    private static final Map<Long, String> NAMES = new ConcurrentHashMap<>(Map.of(0L, "(other regions)"));

    public static int idOf(String name) {
        Integer id = IDS.get(name);
        return id == null ? add(name) : id;
    }

    private static synchronized int add(String name) {
        if (!IDS.containsKey(name) && IDS.size() < LIMIT) {
            int id = IDS.size() + 1;
            NAMES.put((long) id, Names.clip(name));
            IDS.put(name, id);
        }
        return IDS.getOrDefault(name, 0);
    }

    public static String nameOf(long id) {
        String name = NAMES.get(id);
        if (name == null) {
            throw new MpitException(ErrorCode.INVALID_INDEX, "no region has the number " + id);
        }
        return name;
    }
}
