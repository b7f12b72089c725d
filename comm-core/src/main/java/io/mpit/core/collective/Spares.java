package io.mpit.core.collective;

import java.util.ArrayList;
import java.util.List;

/** A thread's {@link Collective} objects. They are used again and again, so that blocking calls make no garbage. */
final class Spares {
    /** With more non-blocking collectives than this under way, each further one gets an object of its own. */
    private static final int MOST_KEPT = 16;

    private static final ThreadLocal<Spares> OF_THREAD = ThreadLocal.withInitial(Spares::new);

    private final Collective first = new Collective();
    private final List<Collective> others = new ArrayList<>(0);

    private Spares() {}

    static Collective take() {
        Spares spares = OF_THREAD.get();
        return spares.first.isFree() ? spares.first : spares.another();
    }

    private Collective another() {
        for (int i = 0; i < others.size(); i++) {
            if (others.get(i).isFree()) return others.get(i);
        }
        Collective made = new Collective();
        if (others.size() < MOST_KEPT) others.add(made);
        return made;
    }
}
