package io.mpit.sampler.profile;

import io.mpit.Catalog;
import io.mpit.Enumeration;
import io.mpit.PvarHandle;
import io.mpit.Session;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** A copy of the core's thread slots: who holds each, and what that thread is doing. */
final class StateWords {
    /** Holds a thread's state in its lowest byte, and its peer in its upper half. */
    private static final String STATE_WORD = "comm_state_word";

    private static final Map<String, Activity> ACTIVITY_BY_STATE = Map.of(
            "outside", Activity.COMPUTING,
            "waiting_for_message", Activity.LATE_SENDER,
            "waiting_for_receiver", Activity.LATE_RECEIVER,
            "waiting_for_space", Activity.FULL_BUFFER,
            "waiting_in_collective", Activity.WAIT_AT_COLLECTIVE);

    private final Column states;
    private final Column javaIds;
    private final Column osIds;
    private final Enumeration stateNames;
    private final PvarHandle waitTime;

    private static final class Column {
        final PvarHandle handle;
        final long[] values;

        Column(PvarHandle handle) {
            this.handle = handle;
            values = new long[handle.count()];
        }

        void read() {
            handle.read(values);
        }
    }

    private StateWords(Catalog catalog, Session session) {
        states = new Column(started(catalog, session, STATE_WORD));
        javaIds = new Column(started(catalog, session, "comm_thread_java_id"));
        osIds = new Column(started(catalog, session, "comm_thread_os_id"));
        stateNames = Objects.requireNonNull(catalog.pvar("comm_state").enumeration());
        waitTime = started(catalog, session, "comm_wait_time");
    }

    /** Returns the slots of a process, or null if it has no core. */
    static @Nullable StateWords find(Catalog catalog, Session session) {
        return catalog.findPvar(STATE_WORD).isPresent() ? new StateWords(catalog, session) : null;
    }

    private static PvarHandle started(Catalog catalog, Session session, String name) {
        PvarHandle handle = session.handle(catalog.pvar(name));
        if (!handle.pvar().isContinuous()) handle.start();
        return handle;
    }

    int slots() {
        return states.values.length;
    }

    void readHolders() {
        javaIds.read();
    }

    void readStates() {
        states.read();
    }

    /** Returns whether the states show a slot at work for a thread that the last reading of the holders did not. */
    boolean showNewHolder(LongPredicate isKnown) {
        long[] words = states.values;
        for (int slot = 0; slot < words.length; slot++) {
            if (words[slot] == 0) continue;
            if (javaId(slot) == 0 || (activity(slot) != Activity.COMPUTING && !isKnown.test(javaId(slot)))) return true;
        }
        return false;
    }

    /** Returns the Java id of the slot's thread, or 0 if it is free. */
    long javaId(int slot) {
        return javaIds.values[slot];
    }

    long readOsId(int slot) {
        osIds.read();
        return osIds.values[slot];
    }

    Activity activity(int slot) {
        return ACTIVITY_BY_STATE.getOrDefault(stateNames.nameOf(states.values[slot] & 0xff), Activity.WORKING);
    }

    /** Returns the rank that the slot's thread waits for. */
    int peer(int slot, int ranks) {
        int peer = (int) (states.values[slot] >> Integer.SIZE);
        return activity(slot).isWaiting() && peer >= 0 && peer < ranks ? peer : Slice.NO_PEER;
    }

    /** Returns a number that changes whenever a wait of any thread is counted. */
    long readWaitStamp() {
        return waitTime.readLong();
    }
}
