package io.mpit.benchmarks.tools;

import io.mpit.Mpit;
import io.mpit.MpitObject;
import io.mpit.Pvar;
import io.mpit.Session;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Locale;

/** Time and memory against the number of variables and of objects. Each size runs in a fresh JVM. */
public final class Growth {
    private static final String ROW = "%9s %8s %11s %11s %11s %12s %9s %9s";
    private static final int VARIABLES_OF_EACH_OBJECT = 100;

    private Growth() {}

    public static void print() throws IOException {
        System.out.println(ROW.formatted(
                "variables",
                "objects",
                "publish ms",
                "attach ms",
                "handles ms",
                "snapshot ms",
                "page KiB",
                "heap KiB"));
        for (String size : "1000 0,10000 0,90000 0,0 100,0 1000,0 10000".split(",", -1)) {
            System.out.println(Publisher.firstLine(Publisher.spawn(Growth.class, size.split(" ", -1))));
        }
    }

    public static void main(String[] arguments) {
        int variables = Integer.parseInt(arguments[0]);
        int objects = Integer.parseInt(arguments[1]);
        try (Mpit own = Mpit.open()) {
            Path page = own.page().orElseThrow().path();
            long heapBefore = usedHeap();
            String publish = millis(() -> {
                Publisher.declareOwn(variables);
                Publisher.publishObjects(objects, VARIABLES_OF_EACH_OBJECT);
            });
            long heap = usedHeap() - heapBefore;
            String attach = millis(() -> Mpit.attach(page).close());
            String handles = millis(() -> readEach(own));
            String snapshot = millis(own::snapshot);
            long pageBytes = own.snapshot().readLong("page_size");
            System.out.println(
                    ROW.formatted(variables, objects, publish, attach, handles, snapshot, pageBytes >> 10, heap >> 10));
        }
    }

    /** Takes, starts and reads a handle on each variable of the process and on one variable of each object. */
    private static void readEach(Mpit mpit) {
        try (Session session = mpit.newSession()) {
            for (Pvar pvar : mpit.category("bench").pvars()) session.handle(pvar);
            for (MpitObject thing : mpit.objects(Publisher.THING.binding())) session.handle(mpit.pvar("each0"), thing);
            session.startAll();
            session.stopAll();
        }
    }

    private static String millis(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return String.format(Locale.ROOT, "%.1f", (System.nanoTime() - start) / 1e6);
    }

    private static long usedHeap() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
