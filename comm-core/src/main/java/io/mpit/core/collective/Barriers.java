package io.mpit.core.collective;

import static io.mpit.core.collective.Buffers.NOWHERE;

/** Schedules for barrier. */
final class Barriers {
    private Barriers() {}

    static void build(Schedule s, Algorithm algorithm) {
        if (algorithm == Algorithm.DIRECT) {
            for (int i = 1; i < s.size(); i++) s.send(s.around(i), NOWHERE, 0);
            for (int i = 1; i < s.size(); i++) s.receive(s.around(-i), NOWHERE, 0);
            s.await();
            return;
        }
        for (int distance = 1; distance < s.size(); distance *= 2) {
            s.send(s.around(distance), NOWHERE, 0);
            s.receive(s.around(-distance), NOWHERE, 0);
            s.await();
        }
    }
}
