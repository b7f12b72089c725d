package io.mpit.system.live;

import io.mpit.testing.Running;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** The ranks of a test's job, which have each printed {@code ready RANK PID} and maybe more numbers. */
record Ranks(List<String[]> announcements) {
    /** Keeps many JVMs small and quick to start. */
    static final List<String> SMALL = List.of("-Xmx64m", "-XX:TieredStopAtLevel=1");

    static Ranks of(Running job, int size) {
        return new Ranks(job.awaitLines("ready ", size).stream()
                .map(line -> line.split(" ", -1))
                .sorted(Comparator.comparingInt(words -> Integer.parseInt(words[1])))
                .toList());
    }

    /** For what ranks do in their own time, such as falling asleep. */
    static ConditionFactory eventually() {
        return Awaitility.await().pollInSameThread().pollDelay(Duration.ZERO).atMost(Duration.ofMinutes(2));
    }

    long pid(int rank) {
        return Long.parseLong(announcements.get(rank)[2]);
    }

    /** One of the numbers after the pid. */
    long number(int rank, int index) {
        return Long.parseLong(announcements.get(rank)[3 + index]);
    }

    void signal(int rank, String signal) {
        Running.signal(pid(rank), signal);
    }
}
