package io.mpit.impl.specimen;

import io.mpit.Binding;
import io.mpit.Enumeration;
import io.mpit.ErrorCode;
import io.mpit.Field;
import io.mpit.Mpit;
import io.mpit.MpitException;
import io.mpit.PvarClass;
import io.mpit.Scope;
import io.mpit.Unit;
import io.mpit.Verbosity;
import io.mpit.provider.Counter;
import io.mpit.provider.Distribution;
import io.mpit.provider.Emitter;
import io.mpit.provider.Gauge;
import io.mpit.provider.Kind;
import io.mpit.provider.Level;
import io.mpit.provider.Metric;
import io.mpit.provider.Polled;
import io.mpit.provider.Published;
import io.mpit.provider.PvarBuilder;
import io.mpit.provider.Setting;
import io.mpit.provider.SharedCounter;
import io.mpit.provider.TableWriter;
import io.mpit.provider.Topic;
import io.mpit.provider.WordArray;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.rmi.server.RMIServerSocketFactory;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.StandardMBean;
import javax.management.remote.JMXConnectorServer;
import javax.management.remote.JMXConnectorServerFactory;
import javax.management.remote.JMXServiceURL;
import javax.management.remote.rmi.RMIConnectorServer;

/** A provider with one of everything. As a program, it serves {@link Subject} over JMX until its input ends. */
public final class Specimen implements Subject {
    public static final String BEAN = "specimen:type=Subject";
    public static final Binding POOL = new Binding("pool");

    private enum Mode {
        IDLE,
        FAST,
        VERY_SAFE
    }

    private static final Kind KIND = Kind.of("pool");
    private static final Topic ALL = Topic.of("specimen", "Everything.");
    private static final Topic LATE = Topic.of("late", "").within(ALL);
    private static final Topic POOLS =
            Topic.of("pools", "Pools of threads.").within(ALL).within(LATE);

    private static final Map<String, Metric<?>> METRICS = new HashMap<>();
    private static final Map<String, Setting<?>> SETTINGS = new HashMap<>();

    static {
        keep("pool_tasks", pvar("pool_tasks").unit(Unit.of("tasks")).counter());
        keep("pool_bytes", pvar("pool_bytes").unit(Unit.BYTES).sharedAggregate());
        keep("pool_time", pvar("pool_time").costly().timer());
        keep("pool_fixed", pvar("pool_fixed").readonly().counter());
        keep("pool_always", pvar("pool_always").continuous().counter());
        keep(
                "pool_loose",
                pvar("pool_loose")
                        .notAtomic()
                        .readonly()
                        .verbosity(Verbosity.TUNER_ALL)
                        .counter());
        Metric<Level> queue = pvar("pool_queue").level();
        keep("pool_queue", pvar("pool_queue").peakOf(pvar("pool_queue_low").lowOf(queue)));
        keep("pool_size", pvar("pool_size").gauge(PvarClass.SIZE));
        keep("pool_share", pvar("pool_share").gauge(PvarClass.PERCENTAGE));
        keep(
                "pool_state",
                pvar("pool_state")
                        .states(new Enumeration(
                                "pool_states",
                                List.of(new Enumeration.Item("new", 0), new Enumeration.Item("running", 7))))
                        .gauge(PvarClass.STATE));
        keep("pool_latency", pvar("pool_latency").unit(Unit.NANOSECONDS).histogram());
        keep("pool_lanes", pvar("pool_lanes").array(PvarClass.COUNTER, 3));
        Metric<WordArray> workers = pvar("pool_workers").array(PvarClass.GENERIC, 0);
        keep("pool_workers", pvar("pool_worker_owner").bitsOf(workers, 32, 32));
        keep("pool_polled", pvar("pool_polled").polled(PvarClass.LEVEL));
        keep("starts", POOLS.pvar("starts", "").counter());

        keep(POOLS.cvar("pool_limit", "The most bytes in a pool.")
                .per(KIND)
                .range(16, 1 << 20)
                .size(1024));
        keep(POOLS.cvar("pool_mode", "How pools work.").choice(Mode.IDLE));
        keep(POOLS.cvar("pool_patience", "How long pools wait.")
                .scope(Scope.ALL_EQ)
                .duration(Duration.ofMillis(1)));
        keep(POOLS.cvar("pool_fair", "Whether pools are fair.").flag(false));
        keep(POOLS.cvar("pool_load", "How full pools get.").real(0.5, 0, 1));
        keep(POOLS.cvar("pool_prefix", "How threads are named.").text("worker"));
        keep(POOLS.cvar("pool_version", "A constant.").scope(Scope.CONSTANT).integer(3));
        keep(POOLS.cvar("pool_cores", "Set at start-up.").scope(Scope.READONLY).integer(2));
    }

    private static final Metric<TableWriter> JOBS =
            POOLS.table("pool_jobs", "Jobs.", KIND, 3, Field.of("number"), Field.of("twice"));
    private static final Emitter TASK = POOLS.event("pool_task", "A task ran.")
            .per(KIND)
            .fields(Field.of("pool"), Field.of("number"), Field.of("bytes", Unit.BYTES));

    public static final Specimen HERE = new Specimen();

    private final Map<Long, Published> pools = new HashMap<>();
    private final AtomicLong polled = new AtomicLong();
    private volatile boolean busy;
    private volatile boolean adding;
    private CompletableFuture<Long> added = CompletableFuture.completedFuture(0L);

    private Specimen() {
        SETTINGS.get("pool_mode").onlyWhen("no task is running", () -> !busy);
    }

    public static void main(String[] arguments) throws IOException, JMException {
        Specimen specimen = HERE;
        specimen.add(0, "starts", 1);
        System.setProperty("java.rmi.server.hostname", "127.0.0.1");
        MBeanServer beans = ManagementFactory.getPlatformMBeanServer();
        beans.registerMBean(new StandardMBean(specimen, Subject.class), new ObjectName(BEAN));
        RMIServerSocketFactory loopback = port -> new ServerSocket(port, 0, InetAddress.getLoopbackAddress());
        JMXConnectorServer server = JMXConnectorServerFactory.newJMXConnectorServer(
                new JMXServiceURL("rmi", "127.0.0.1", 0),
                Map.of(RMIConnectorServer.RMI_SERVER_SOCKET_FACTORY_ATTRIBUTE, loopback),
                beans);
        server.start();
        System.out.println(server.getAddress());
        System.in.readAllBytes();
        System.exit(0);
    }

    private static PvarBuilder pvar(String name) {
        return POOLS.pvar(name, "About " + name + ".").per(KIND);
    }

    private static void keep(String name, Metric<?> metric) {
        METRICS.put(name, metric);
    }

    private static void keep(Setting<?> setting) {
        SETTINGS.put(setting.cvar().name(), setting);
    }

    private Object cell(long pool, String pvar) {
        return pool == 0 ? METRICS.get(pvar).ofProcess() : METRICS.get(pvar).of(pools.get(pool));
    }

    @Override
    public long pid() {
        return ProcessHandle.current().pid();
    }

    @Override
    public long publish(String name) {
        Published pool = KIND.publish(name);
        pool.label("colour", "red");
        long id = pool.mpitObject().id();
        pools.put(id, pool);
        ((Polled) cell(id, "pool_polled")).from(polled::get);
        SETTINGS.get("pool_limit").of(pool).onWrite(limit -> {
            if (name.equals("small") && (Long) limit > 4096) {
                throw new MpitException(ErrorCode.INVALID, "a small pool takes at most 4096");
            }
        });
        return id;
    }

    @Override
    public void rename(long pool, String name) {
        pools.get(pool).rename(name);
    }

    @Override
    public void retire(long pool) {
        pools.remove(pool).close();
    }

    @Override
    @SuppressWarnings("unchecked") // As declared above.
    public void reset() {
        List.copyOf(pools.keySet()).forEach(this::retire);
        busy = false;
        polled.set(0);
        ((Setting<Long>) SETTINGS.get("pool_limit")).set(1024L);
        ((Setting<Mode>) SETTINGS.get("pool_mode")).set(Mode.IDLE);
    }

    @Override
    public void add(long pool, String pvar, long amount) {
        switch (cell(pool, pvar)) {
            case Counter counter -> counter.add(amount);
            case SharedCounter counter -> counter.add(amount);
            case Level level -> level.add(amount);
            case Distribution histogram -> histogram.record(amount);
            default -> throw new IllegalArgumentException(pvar);
        }
    }

    @Override
    public void set(long pool, String pvar, double value) {
        if (cell(pool, pvar) instanceof Gauge gauge) {
            gauge.set(value);
        } else {
            polled.set((long) value);
        }
    }

    @Override
    public void fill(long pool, String pvar, long[] elements) {
        WordArray array = (WordArray)
                (pvar.equals("pool_workers")
                        ? METRICS.get(pvar).of(pools.get(pool), elements.length)
                        : cell(pool, pvar));
        for (int i = 0; i < elements.length; i++) {
            array.set(i, elements[i]);
        }
    }

    @Override
    public void writeJobs(long pool, long[] numbers, boolean finish) {
        TableWriter table = JOBS.of(pools.get(pool));
        table.begin();
        for (long number : numbers) {
            table.row().put(number).put(2 * number);
        }
        if (finish) {
            table.end();
        }
    }

    @Override
    public boolean isMeasured(String pvar) {
        return METRICS.get(pvar).enabled();
    }

    @Override
    public String setting(long pool, String cvar) {
        Setting<?> setting = SETTINGS.get(cvar);
        return (pool == 0 ? setting : setting.of(pools.get(pool))).get().toString();
    }

    @Override
    public void setBusy(boolean isBusy) {
        busy = isBusy;
    }

    @Override
    public void declare(String name) {
        keep(name, LATE.pvar(name, "Declared late.").per(KIND).counter());
        keep(LATE.cvar(name, "Declared late.").integer(1));
    }

    @Override
    public void withdraw(String name) {
        METRICS.get(name).withdraw();
        SETTINGS.get(name).withdraw();
    }

    @Override
    public void freeze(String cvar) {
        SETTINGS.get(cvar).freeze("the pools have started");
    }

    @Override
    public void emit(long pool, long first, int count) {
        for (long number = first; number < first + count; number++) {
            TASK.emit(pool, number, 8 * number);
        }
    }

    @Override
    public void enterAndLeave(String outerRegion, String innerRegion) {
        try (var _ = Mpit.region(outerRegion);
                var _ = Mpit.region(innerRegion)) {
            add(0, "starts", 0);
        }
    }

    @Override
    public void startAdding(long pool) {
        Counter tasks = (Counter) cell(pool, "pool_tasks");
        adding = true;
        added = CompletableFuture.supplyAsync(() -> {
            long count = 0;
            do {
                tasks.increment();
                count++;
            } while (adding);
            return count;
        });
    }

    @Override
    public long stopAdding() {
        adding = false;
        return added.join();
    }
}
