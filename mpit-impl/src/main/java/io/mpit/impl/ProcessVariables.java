package io.mpit.impl;

import io.mpit.PvarClass;
import io.mpit.Scope;
import io.mpit.Unit;
import io.mpit.Verbosity;
import io.mpit.impl.page.OwnPage;
import io.mpit.provider.Builtins;
import io.mpit.provider.Metric;
import io.mpit.provider.Polled;
import io.mpit.provider.Provider;
import io.mpit.provider.Setting;
import io.mpit.provider.Topic;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.function.ToLongFunction;

/** The variables of the implementation itself, and the JVM's own figures. */
public final class ProcessVariables implements Provider {
    static final Setting<Boolean> JMX = Builtins.TOOLS
            .cvar("jmx", "Whether the variables are shown as MBeans, which connecting through JMX needs.")
            .scope(Scope.READONLY)
            .flag(true);

    static final Setting<String> JMX_URL = Builtins.TOOLS
            .cvar("jmx_url", "The URL of this process's JMX port, for 'mpit ps' to show. The option --jmx-port sets it.")
            .scope(Scope.READONLY)
            .verbosity(Verbosity.USER_DETAIL)
            .text("");

    private static final Metric<Polled> PAGE_SIZE = Builtins.TOOLS
            .pvar("page_size", "The size of this process's page.")
            .verbosity(Verbosity.TUNER_DETAIL)
            .unit(Unit.BYTES)
            .polled(PvarClass.SIZE);
    private static final Metric<Polled> PAGE_REFUSALS = Builtins.TOOLS
            .pvar(
                    "page_refusals",
                    "Times that the page had no room for a value. Unless it is 0, totals may be too low.")
            .verbosity(Verbosity.TUNER_DETAIL)
            .polled(PvarClass.COUNTER);

    private static final Topic JVM = Topic.of("jvm", "The Java virtual machine.");
    private static final Metric<Polled> HEAP_USED = JVM.pvar("jvm_heap_used", "Heap in use, garbage included.")
            .unit(Unit.BYTES)
            .polled(PvarClass.LEVEL);
    private static final Metric<Polled> HEAP_COMMITTED = JVM.pvar("jvm_heap_committed", "Heap taken from the system.")
            .unit(Unit.BYTES)
            .polled(PvarClass.SIZE);
    private static final Metric<Polled> HEAP_MAX = JVM.pvar("jvm_heap_max", "The most that the heap may grow to.")
            .unit(Unit.BYTES)
            .polled(PvarClass.SIZE);
    private static final Metric<Polled> GC_COLLECTIONS = JVM.pvar(
                    "jvm_gc_collections", "Garbage collections, of all collectors.")
            .polled(PvarClass.COUNTER);
    private static final Metric<Polled> GC_TIME = JVM.pvar(
                    "jvm_gc_time", "Time in garbage collections, as the collectors report it, to the millisecond.")
            .polled(PvarClass.TIMER);
    private static final Metric<Polled> THREADS =
            JVM.pvar("jvm_threads", "Live platform threads.").polled(PvarClass.LEVEL);
    private static final Metric<Polled> CPU_TIME =
            JVM.pvar("jvm_cpu_time", "CPU time of the process, in all threads.").polled(PvarClass.TIMER);

    @Override
    public void start() {
        Runtime runtime = Runtime.getRuntime();
        PAGE_SIZE.ofProcess().from(() -> (long) OwnPage.INSTANCE.size() * Long.BYTES);
        PAGE_REFUSALS.ofProcess().from(Host.get().writer::refusals);
        HEAP_USED.ofProcess().from(() -> runtime.totalMemory() - runtime.freeMemory());
        HEAP_COMMITTED.ofProcess().from(runtime::totalMemory);
        HEAP_MAX.ofProcess().from(runtime::maxMemory);
        GC_COLLECTIONS.ofProcess().from(() -> overCollectors(GarbageCollectorMXBean::getCollectionCount));
        GC_TIME.ofProcess().from(() -> 1_000_000 * overCollectors(GarbageCollectorMXBean::getCollectionTime));
        THREADS.ofProcess().from(() -> ManagementFactory.getThreadMXBean().getThreadCount());
        CPU_TIME.ofProcess()
                .from(() -> ProcessHandle.current()
                        .info()
                        .totalCpuDuration()
                        .orElse(Duration.ZERO)
                        .toNanos());
    }

    private static long overCollectors(ToLongFunction<GarbageCollectorMXBean> figure) {
        long sum = 0;
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            sum += Math.max(0, figure.applyAsLong(collector));
        }
        return sum;
    }
}
