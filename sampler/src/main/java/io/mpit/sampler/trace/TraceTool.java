package io.mpit.sampler.trace;

import io.mpit.Tool;
import io.mpit.ToolContext;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The tool behind {@code --trace}: records from the end of {@code Init} to the beginning of {@code Finalize}. */
public final class TraceTool implements Tool {
    /** An event takes 80 bytes, so the buffer leaves most of a small heap to the program. */
    private static final int HEAP_BYTES_PER_EVENT = 1024;

    private volatile @Nullable Recorder recorder;

    /** For {@code --tool}. */
    public TraceTool() {}

    @Override
    public void onStart(ToolContext context) {
        // Listening starts now, to hear of the first communicators; the rank, and so the file, is known only later.
        long events =
                Math.min(TraceSettings.BUFFER_EVENTS.get(), Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_EVENT);
        recorder = new Recorder(context.mpit(), (int) events, TraceSettings.WHEN_FULL.get());
    }

    @Override
    public void onInit(ToolContext context) throws IOException {
        Recorder started = recorder;
        if (started != null) started.writeTo(Path.of(TraceSettings.DIRECTORY.get()), context.rank(), context.size());
    }

    @Override
    public void onFinalize(ToolContext context) {
        finish(true);
    }

    @Override
    public void onExit(ToolContext context) {
        finish(false);
    }

    private void finish(boolean finalized) {
        Recorder started = recorder;
        if (started != null) started.finish(finalized);
    }
}
