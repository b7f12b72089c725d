package io.mpit.impl;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.Mpit;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;

class JvmVariablesTest {
    @Test
    void theyAgreeWithWhatTheJdkSays() {
        ManagementFactory.getMemoryMXBean().gc();

        assertFollows("jvm_gc_collections", () -> sum(GarbageCollectorMXBean::getCollectionCount));
        assertFollows("jvm_gc_time", () -> 1_000_000 * sum(GarbageCollectorMXBean::getCollectionTime));
        assertFollows("jvm_heap_max", Runtime.getRuntime()::maxMemory);
        assertFollows(
                "jvm_cpu_time",
                () -> ProcessHandle.current()
                        .info()
                        .totalCpuDuration()
                        .orElseThrow()
                        .toNanos());
    }

    private static long sum(ToLongFunction<GarbageCollectorMXBean> figure) {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .mapToLong(figure)
                .sum();
    }

    private static void assertFollows(String pvar, LongSupplier rising) {
        try (Mpit mpit = Mpit.open()) {
            long before = rising.getAsLong();
            long read = mpit.snapshot().readLong(pvar);
            assertThat(read).as(pvar).isBetween(before, rising.getAsLong());
        }
    }
}
