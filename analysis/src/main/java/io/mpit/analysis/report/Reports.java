package io.mpit.analysis.report;

import io.mpit.analysis.profile.JobProfile;
import io.mpit.analysis.trace.Timeline;
import io.mpit.analysis.trace.Trace;
import io.mpit.analysis.trace.TraceAnalysis;
import io.mpit.analysis.trace.WaitState;
import io.mpit.sampler.profile.ProfileFolder;
import io.mpit.sampler.profile.Slice;
import io.mpit.sampler.trace.TraceHeader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes a {@link Report} from what a run left in a folder: a profile, a trace or both. */
public final class Reports {
    /** A sampled wait state matters from this share of the run's length. */
    private static final double LEAST_SHARE = 0.05;

    /** Analyses a trace, which takes long enough that a caller may want to show progress. */
    public interface TraceAnalyser {
        /** Returns {@link TraceAnalysis#of} the trace. */
        TraceAnalysis analyse(Trace trace) throws IOException;
    }

    private Reports() {}

    /**
     * Reads and analyses a folder.
     *
     * @throws IOException with a message that names the cause, if there is nothing to report or a file is damaged
     */
    public static Report read(Path folder) throws IOException {
        return read(folder, trace -> TraceAnalysis.of(trace, _ -> {}));
    }

    /** Does the same, and leaves the analysis of a trace to the caller. */
    public static Report read(Path folder, TraceAnalyser analyser) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new IOException(folder + (Files.exists(folder) ? " is not a folder" : " does not exist"));
        }
        ProfileFolder profiles = new ProfileFolder(folder);
        JobProfile profile = profiles.isEmpty() ? null : JobProfile.read(profiles);
        if (Trace.isIn(folder)) {
            Trace trace = Trace.open(folder);
            if (profile != null && !areOfOneRun(trace, profile)) {
                throw new IOException(folder + " holds a profile and a trace of two different runs; remove one");
            }
            return of(folder.toString(), analyser.analyse(trace), profile);
        }
        if (profile == null) {
            throw new IOException(folder + " holds no profile and no trace; record one with --profile or --trace");
        }
        return of(folder.toString(), profile);
    }

    /** Reports on a job's profiles. */
    public static Report of(String folder, JobProfile job) {
        Map<Boolean, List<Report.WaitState>> matters = job.waits().stream()
                .map(wait -> new Report.WaitState(
                        wait.cause().key(), wait.rank(), wait.peer(), wait.nanos(), 0, Slice.NO_PEER, "", "", ""))
                .collect(Collectors.partitioningBy(wait -> wait.nanos() >= LEAST_SHARE * job.nanos()));
        List<Report.Lane> lanes = job.ranks().stream()
                .map(rank -> new Report.Lane(rank.rank(), rank.waitingPercent()))
                .toList();
        return new Report(
                folder,
                job.job(),
                job.size(),
                job.nanos(),
                false,
                0,
                worstFirst(ProfileFindings.findings(job)),
                ProfileFindings.notes(job),
                matters.getOrDefault(true, List.of()),
                matters.getOrDefault(false, List.of()),
                List.of(),
                job.traffic(),
                new Report.Timeline(job.stepNanos(), lanes),
                job);
    }

    private static boolean areOfOneRun(Trace trace, JobProfile job) {
        Map<Integer, Long> pids =
                trace.headers().stream().collect(Collectors.toMap(TraceHeader::rank, TraceHeader::pid));
        return trace.size() == job.size()
                && job.ranks().stream().allMatch(rank -> pids.getOrDefault(rank.rank(), rank.pid()) == rank.pid());
    }

    private static Report of(String folder, TraceAnalysis trace, @Nullable JobProfile job) {
        List<Finding> findings = new ArrayList<>(TraceFindings.findings(trace));
        List<String> notes = new ArrayList<>(trace.gaps().warnings());
        List<JobProfile.Pair> traffic = TraceFindings.pairs(trace);
        if (job != null) {
            boolean overlaps = !findings.isEmpty();
            // Where both can tell of a kind of wait, the trace knows better.
            Set<String> traced = Set.of("late_sender", "late_receiver", "wait_at_collective");
            ProfileFindings.findings(job).stream()
                    .filter(finding -> !traced.contains(finding.kind()))
                    .map(finding -> overlaps ? finding.alsoCountedIn("the waits that the trace shows") : finding)
                    .forEach(findings::add);
            notes.addAll(ProfileFindings.notes(job));
            traffic = job.traffic();
        }
        return new Report(
                folder,
                trace.job(),
                trace.size(),
                job == null ? trace.spanNanos() : job.nanos(),
                true,
                trace.gaps().droppedEvents(),
                worstFirst(findings),
                List.copyOf(notes),
                waitStates(trace.waitStates()),
                waitStates(trace.minorWaits()),
                trace.criticalPath().shares().stream()
                        .map(share -> new Report.PathPart(share.rank(), share.region(), share.nanos()))
                        .toList(),
                traffic,
                timeline(trace.timeline()),
                job);
    }

    private static List<Finding> worstFirst(List<Finding> findings) {
        return findings.stream()
                .sorted(Comparator.comparingDouble(finding -> -finding.share()))
                .toList();
    }

    private static List<Report.WaitState> waitStates(List<WaitState> waits) {
        return waits.stream()
                .map(wait -> new Report.WaitState(
                        wait.kind().label(),
                        wait.rank(),
                        wait.causeRank(),
                        wait.nanos(),
                        wait.count(),
                        wait.rootCauseRank(),
                        wait.operation(),
                        wait.site(),
                        wait.region()))
                .toList();
    }

    private static Report.Timeline timeline(Timeline timeline) {
        List<Report.Lane> lanes = new ArrayList<>();
        for (int rank = 0; rank < timeline.ranks(); rank++) {
            int laneRank = rank;
            List<Integer> percent = IntStream.range(0, timeline.bins())
                    .mapToObj(bin -> (int) (100 * timeline.bin(laneRank, bin).waitingNanos() / timeline.binNanos()))
                    .toList();
            lanes.add(new Report.Lane(rank, percent));
        }
        return new Report.Timeline(timeline.binNanos(), List.copyOf(lanes));
    }
}
