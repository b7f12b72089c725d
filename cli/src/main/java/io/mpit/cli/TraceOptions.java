package io.mpit.cli;

import io.mpit.analysis.text.Words;
import io.mpit.analysis.trace.Trace;
import io.mpit.sampler.jfr.JfrTool;
import io.mpit.sampler.trace.TraceTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that record a job's events, and that repeat a recorded run. */
final class TraceOptions implements LaunchOption {
    @Option(
            names = "--trace",
            paramLabel = "DIR",
            description = "Records every call and message in DIR, for 'mpit report', 'mpit export' and --replay.")
    private @Nullable Path trace;

    @Option(
            names = "--replay",
            paramLabel = "DIR",
            description = "Makes wildcard receives, probes, tests and wait-any calls find what they found in the run"
                    + " traced in DIR.")
    private @Nullable Path replay;

    @Option(
            names = "--jfr",
            paramLabel = "DIR",
            description = "Saves a Flight Recorder file for each rank in DIR, with mpit's events beside the JVM's.")
    private @Nullable Path jfr;

    @Override
    public void apply(Launch launch) throws IOException {
        if (replay != null) {
            checkReplay(replay, launch.placement().size());
            launch.set("comm_replay_dir", replay.toAbsolutePath().toString());
        }
        // The Flight Recorder is slow to start, and does so before the trace begins.
        if (jfr != null) {
            launch.addTools(JfrTool.class.getName());
            launch.set("jfr_dir", Recordings.writable(jfr));
        }
        if (trace != null) {
            String directory = Recordings.writable(trace);
            launch.addTools(TraceTool.class.getName());
            launch.set("trace_dir", directory);
            launch.set("comm_record_dir", directory);
        }
    }

    private void checkReplay(Path directory, int size) throws IOException {
        if (!Trace.isIn(directory)) {
            throw new IllegalArgumentException(
                    "--replay needs a run recorded with --trace, and " + directory + " holds none");
        }
        if (trace != null && Files.exists(trace) && Files.isSameFile(trace, directory)) {
            throw new IllegalArgumentException(
                    "--trace would overwrite the run that --replay reads; give it another folder");
        }
        int recorded = Trace.open(directory).size();
        if (recorded != size) {
            throw new IllegalArgumentException("the run in " + directory + " had " + Words.plural(recorded, "rank")
                    + ", and this one has " + size);
        }
    }
}
