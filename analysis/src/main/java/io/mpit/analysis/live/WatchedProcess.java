package io.mpit.analysis.live;

import static java.util.Objects.requireNonNull;

import io.mpit.Liveness;
import io.mpit.Mpit;
import io.mpit.MpitException;
import io.mpit.PageInfo;
import io.mpit.Pages;
import io.mpit.ProcessInfo;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A process as its {@link Watchlist} last saw it. Its page is opened only when a variable is asked for. */
public final class WatchedProcess {
    private final String address;
    private @Nullable PageInfo page;
    private @Nullable Mpit mpit;
    private ProcessInfo info;
    private Liveness liveness;
    private long answeredMillis = System.currentTimeMillis();

    WatchedProcess(PageInfo page) {
        this.address = page.path().toString();
        this.page = page;
        this.info = page.process();
        this.liveness = page.liveness();
    }

    WatchedProcess(String url, Mpit connected) {
        this.address = url;
        this.mpit = connected;
        this.info = connected.process();
        this.liveness = Liveness.LIVE;
    }

    /** The path of its page, or the URL through which it is reached. */
    public String address() {
        return address;
    }

    public ProcessInfo info() {
        return info;
    }

    /** Its rank; a process outside a job counts as rank 0 of a job of one. */
    public int rank() {
        return Math.max(0, info.rank());
    }

    /** Null if it is reached through JMX. */
    public @Nullable PageInfo page() {
        return page;
    }

    /** How it is now, or for a page that {@link PageCopies} saved, how it was then. */
    public Liveness liveness() {
        return page == null
                ? liveness
                : PageCopies.livenessWhenSaved(page.path()).orElse(liveness);
    }

    /** Whether its values can still change. */
    public boolean isChanging() {
        return liveness != Liveness.DEAD;
    }

    /** The wall clock when it last showed life. */
    public long lastSeenMillis() {
        return page == null ? answeredMillis : page.heartbeatMillis();
    }

    /** Its own {@link System#nanoTime}: now, or when its values last changed. */
    public long nowNanos() {
        if (page == null) return mpit().timestamp(mpit().sources().getFirst());
        long silentMillis = isChanging() ? System.currentTimeMillis() - page.heartbeatMillis() : 0;
        return page.heartbeatNanos() + TimeUnit.MILLISECONDS.toNanos(silentMillis);
    }

    /** Its variables. The watchlist closes this. */
    public Mpit mpit() {
        if (mpit == null) mpit = Mpit.attach(requireNonNull(page).path());
        return mpit;
    }

    /** Whether it has come through {@code Finalize}. */
    public boolean hasFinalized() {
        return CoreValues.phase(mpit().snapshot()).equals("finalized");
    }

    /** Looks again; fails if its page has gone or been damaged. */
    void refresh() {
        if (page != null) {
            page = mpit == null ? Pages.describe(page.path()) : mpit.page().orElseThrow();
            info = page.process();
            liveness = page.liveness();
            return;
        }
        try {
            info = mpit().process();
            liveness = Liveness.LIVE;
            answeredMillis = System.currentTimeMillis();
        } catch (MpitException unanswered) {
            liveness = unanswered.getCause() instanceof TimeoutException ? Liveness.STALE : Liveness.DEAD;
        }
    }

    void close() {
        if (mpit != null) mpit.close();
        mpit = null;
    }
}
