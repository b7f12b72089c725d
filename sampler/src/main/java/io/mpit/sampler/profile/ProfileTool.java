package io.mpit.sampler.profile;

import io.mpit.Tool;
import io.mpit.ToolContext;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What {@code --profile} loads: profiles each rank from the end of {@code Init} to the start of {@code Finalize}. */
public final class ProfileTool implements Tool {
    private final ProfileFolder folder = new ProfileFolder(Path.of(ProfileSettings.DIRECTORY.get()));
    private final CountDownLatch ended = new CountDownLatch(1);
    private @Nullable Profiler profiler;
    private boolean warned;

    @Override
    public void onInit(ToolContext context) throws IOException {
        folder.clearFor(context.rank(), context.size());
        Profiler ready =
                Profiler.paused(context.mpit(), ProfileSettings.INTERVAL.get(), ProfileSettings.DETAILED.isOn());
        synchronized (this) {
            profiler = ready;
        }
        try {
            // Ranks get ready at different times; starting together keeps that out of the program's figures.
            context.gather(new byte[0]);
        } finally {
            ready.resume();
            Thread.ofPlatform().daemon().name("mpit-profile-saver").start(this::saveRegularly);
        }
    }

    @Override
    public synchronized void onFinalize(ToolContext context) {
        if (profiler != null) save(profiler.stop());
        ended.countDown();
    }

    @Override
    public synchronized void onExit(ToolContext context) {
        saveSoFar();
        ended.countDown();
    }

    private void saveRegularly() {
        Duration interval = ProfileSettings.SAVE_INTERVAL.get();
        try {
            while (!ended.await(interval.toNanos(), TimeUnit.NANOSECONDS)) saveSoFar();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void saveSoFar() {
        if (profiler != null && ended.getCount() > 0) save(profiler.profile());
    }

    /** A full disk may have room again by the next time, and must not fail the program. */
    private void save(Profile profile) {
        try {
            folder.write(profile);
        } catch (IOException e) {
            if (!warned || profile.span().complete()) {
                System.err.println("mpit: cannot save the profile of rank "
                        + profile.origin().rank() + ": " + e);
            }
            warned = true;
        }
    }
}
