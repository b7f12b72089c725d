package io.mpit.provider;

import io.mpit.ErrorCode;
import io.mpit.Field;
import io.mpit.MpitException;
import io.mpit.Table;
import io.mpit.spi.Entry;
import io.mpit.spi.Heading;
import io.mpit.spi.Names;
import io.mpit.spi.Registry;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A category, and the place to declare its members. Declaring the same thing again gives the same declaration.
 *
 * <pre>{@code
 * static final Topic POOLS = Topic.of("pools", "Thread pools.");
 * static final Kind POOL = Kind.of("pool");
 * static final Metric<SharedCounter> DONE = POOLS.pvar("pool_tasks_done", "Tasks that ended.").per(POOL).sharedCounter();
 *
 * Published pool = POOL.publish("workers");
 * SharedCounter done = DONE.of(pool);
 * done.increment();
 * }</pre>
 */
public final class Topic {
    private static final Set<String> HEADINGS = new HashSet<>();

    private final String name;

    private Topic(String name) {
        this.name = name;
    }

    /** The category of this name. The first description given for it stands. */
    public static Topic of(String name, String description) {
        declare(Names.checked(name), new Heading(name, description, null));
        return new Topic(name);
    }

    /** Puts this category inside another. It may be inside several. */
    public Topic within(Topic parent) {
        declare(parent.name + "/" + name, new Heading(name, "", parent.name));
        return this;
    }

    private static void declare(String key, Heading heading) {
        Entry<Heading> entry = new Entry<>(heading, 0);
        synchronized (Registry.LOCK) {
            if (HEADINGS.contains(key)) {
                return;
            }
            Registry.add(entry);
            HEADINGS.add(key);
        }
        Registry.announce(entry);
    }

    public PvarBuilder pvar(String pvarName, String description) {
        return new PvarBuilder(name, Names.checked(pvarName), description);
    }

    public CvarBuilder cvar(String cvarName, String description) {
        return new CvarBuilder(name, Names.checked(cvarName), description);
    }

    public EventBuilder event(String eventName, String description) {
        return new EventBuilder(name, Names.checked(eventName), description);
    }

    /** Declares a table that each object of a kind has. */
    public Metric<TableWriter> table(String tableName, String description, Kind kind, int maxRows, Field... columns) {
        if (columns.length == 0 || maxRows < 1 || (long) maxRows * columns.length > Metric.LONGEST_ARRAY) {
            throw new MpitException(
                    ErrorCode.INVALID, "table " + tableName + " must have 1 to " + Metric.LONGEST_ARRAY + " cells");
        }
        Metric<TableWriter> metric;
        synchronized (Registry.LOCK) {
            Table table = new Table(
                    Declared.TABLES.indexFor(Names.checked(tableName)),
                    tableName,
                    description,
                    name,
                    kind.binding(),
                    List.of(columns),
                    maxRows);
            metric = Declared.TABLES.find(tableName, table);
            if (metric == null) {
                metric = new Metric<>(table);
                Declared.TABLES.add(tableName, metric.entry, metric);
            }
        }
        metric.entry.setActive(true);
        return metric;
    }
}
