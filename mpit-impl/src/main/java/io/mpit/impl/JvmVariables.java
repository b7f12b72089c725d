package io.mpit.impl;

import io.mpit.PvarClass;
import io.mpit.Unit;
import io.mpit.provider.Metric;
import io.mpit.provider.Polled;
import io.mpit.provider.Provider;
import io.mpit.provider.Topic;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The JVM's own figures, published as any library would. */
public final class JvmVariables implements Provider {
    private static final Path STAT = Path.of("/proc/self/stat");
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
        HEAP_USED.ofProcess().from(() -> runtime.totalMemory() - runtime.freeMemory());
        HEAP_COMMITTED.ofProcess().from(runtime::totalMemory);
        HEAP_MAX.ofProcess().from(runtime::maxMemory);
        GC_COLLECTIONS.ofProcess().from(() -> overCollectors(false));
        GC_TIME.ofProcess().from(() -> TimeUnit.MILLISECONDS.toNanos(overCollectors(true)));
        THREADS.ofProcess().from(JvmVariables::threads);
        CPU_TIME.ofProcess().from(JvmVariables::cpuNanos);
    }

    private static long overCollectors(boolean time) {
        long sum = 0;
        for (GarbageCollectorMXBean collector : Collectors.ALL) {
            sum += Math.max(0, time ? collector.getCollectionTime() : collector.getCollectionCount());
        }
        return sum;
    }

    private static long threads() {
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        while (group.getParent() != null) {
            group = group.getParent();
        }
        return group.activeCount();
    }

    /** Asks the kernel where it can, because the JDK's way also asks the name service for the user, each time. */
    private static long cpuNanos() {
        if (!Files.exists(STAT)) {
            return ProcessHandle.current()
                    .info()
                    .totalCpuDuration()
                    .orElse(Duration.ZERO)
                    .toNanos();
        }
        try {
            // After the program's name come fields 3 and on; 14 and 15 are user and system time, in hundredths.
            String stat = Files.readString(STAT, StandardCharsets.ISO_8859_1);
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
            return (Long.parseLong(fields[11]) + Long.parseLong(fields[12])) * 10_000_000;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class Collectors {
        static final List<GarbageCollectorMXBean> ALL = ManagementFactory.getGarbageCollectorMXBeans();
    }
}
