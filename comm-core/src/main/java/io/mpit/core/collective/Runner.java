package io.mpit.core.collective;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * What it takes to run one collective at a time: an {@link Execution}, and the plans of recent calls. Programs make the
 * same few calls again and again, and planning a short one takes as long as sending its messages.
 */
final class Runner {
    private static final int KEPT_BITS = 5;
    private static final int GOLDEN_RATIO = 0x9E3779B9;
    private static final VarHandle BUSY;

    static {
        try {
            BUSY = MethodHandles.lookup().findVarHandle(Runner.class, "busy", boolean.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    final Execution execution = new Execution();

    /** What a barrier spreads from its first rank. */
    final long[] tuningWord = new long[1];

    private final @Nullable Collective[] kept = new Collective[1 << KEPT_BITS];
    private final Collective single = new Collective(this);
    private Collective latest = single;

    @SuppressWarnings("UnusedVariable") // Read through BUSY.
    private boolean busy;

    /** The object for a plan that is used once. */
    Collective single() {
        return handOut(single);
    }

    /** The object that holds the plan of calls with this hash, if any does. */
    Collective kept(int hash) {
        int slot = (hash * GOLDEN_RATIO) >>> (Integer.SIZE - KEPT_BITS);
        Collective call = kept[slot];
        if (call == null) {
            call = new Collective(this);
            kept[slot] = call;
        }
        return handOut(call);
    }

    /** Whether the last run is over, so that the thread that owns this may plan with it. */
    boolean isFree() {
        return !(boolean) BUSY.getAcquire(this);
    }

    void occupy() {
        busy = true;
    }

    /** Any thread may finish a non-blocking collective. Pairs with the acquire in {@link #isFree}. */
    void vacate() {
        BUSY.setRelease(this, false);
    }

    private Collective handOut(Collective call) {
        latest.discardIfNeverRun();
        if (latest != call) latest = call;
        return call;
    }
}
