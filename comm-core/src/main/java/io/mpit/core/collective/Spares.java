package io.mpit.core.collective;

import java.util.ArrayList;
import java.util.List;

/** A thread's {@link Runner runners}. They are used again and again, so that blocking calls make no garbage. */
final class Spares {
    /** With more non-blocking collectives than this under way, each further one gets a runner of its own. */
    private static final int MOST_KEPT = 16;

    private static final ThreadLocal<Spares> OF_THREAD = ThreadLocal.withInitial(Spares::new);

    private final Thread thread = Thread.currentThread();
    private final Runner first = new Runner();
    private final List<Runner> others = new ArrayList<>(0);

    private Spares() {}

    /** A communicator remembers its last caller's spares, which saves most calls the look-up. */
    static Runner take(Context context) {
        Spares spares = context.spares;
        if (spares == null || spares.thread != Thread.currentThread()) {
            spares = OF_THREAD.get();
            context.spares = spares;
        }
        return spares.first.isFree() ? spares.first : spares.another();
    }

    private Runner another() {
        for (int i = 0; i < others.size(); i++) {
            if (others.get(i).isFree()) return others.get(i);
        }
        Runner made = new Runner();
        if (others.size() < MOST_KEPT) others.add(made);
        return made;
    }
}
