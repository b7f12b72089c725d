package io.mpit.analysis.live;

import io.mpit.Snapshot;
import io.mpit.Value;
import java.util.Optional;

/** Reads the core's variables from a process that may not have declared them yet, or ever. */
final class CoreValues {
    private CoreValues() {}

    static Optional<Value> find(Snapshot snapshot, String pvar) {
        return snapshot.catalog().findPvar(pvar).flatMap(snapshot::findTotal);
    }

    static long number(Snapshot snapshot, String pvar) {
        return find(snapshot, pvar).map(Value::asLong).orElse(0L);
    }

    static String phase(Snapshot snapshot) {
        return find(snapshot, "comm_phase").map(Value::toString).orElse("not_started");
    }
}
