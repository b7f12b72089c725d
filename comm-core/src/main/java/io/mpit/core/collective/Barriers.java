package io.mpit.core.collective;

/** Schedules for barrier. Its messages have room for a word at no cost, so it also spreads one from rank 0. */
final class Barriers {
    private Barriers() {}

    static void build(Schedule s, Algorithm algorithm, long word) {
        if (algorithm == Algorithm.DIRECT) {
            for (int i = 1; i < s.size(); i++) s.send(s.around(i), word, bytesIf(s.rank() == 0));
            for (int i = 1; i < s.size(); i++) s.receive(s.around(-i), word, bytesIf(i == s.rank()));
            s.await();
            return;
        }
        for (int distance = 1; distance < s.size(); distance *= 2) {
            s.send(s.around(distance), word, bytesIf(s.rank() < distance && s.rank() + distance < s.size()));
            s.receive(s.around(-distance), word, bytesIf(s.rank() >= distance && s.rank() < 2 * distance));
            s.await();
        }
    }

    private static long bytesIf(boolean carriesWord) {
        return carriesWord ? Long.BYTES : 0;
    }
}
