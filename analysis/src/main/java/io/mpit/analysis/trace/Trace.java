package io.mpit.analysis.trace;

import io.mpit.sampler.trace.TraceFormat;
import io.mpit.sampler.trace.TraceFormatException;
import io.mpit.sampler.trace.TraceHeader;
import io.mpit.sampler.trace.TraceReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** The traces that the ranks of one job left in a directory. It can be read any number of times. */
public final class Trace {
    /** Enough events to see machines talk, and few enough to cost well under a second. */
    private static final long EVENTS_TO_ALIGN_CLOCKS = 1_000_000;

    private static final long EVENTS_PER_PROGRESS_REPORT = 1 << 16;

    private final SortedMap<Integer, RankFile> files;

    private record RankFile(Path path, TraceHeader header, long bytes) {}

    /**
     * What one reading saw.
     *
     * @param spanNanos from the first rank's start to the last one's end
     */
    public record Summary(long events, long spanNanos, TraceGaps gaps) {}

    private Trace(SortedMap<Integer, RankFile> files) {
        this.files = files;
    }

    /** Returns whether the path is a directory with trace files in it. */
    public static boolean isIn(Path directory) throws IOException {
        return !list(directory).isEmpty();
    }

    /** Reads the headers of the directory's trace files, which must all be of one job. */
    public static Trace open(Path directory) throws IOException {
        if (!Files.exists(directory)) throw new NoSuchFileException(directory.toString());
        if (!Files.isDirectory(directory)) throw new NotDirectoryException(directory.toString());
        SortedMap<Integer, RankFile> files = new TreeMap<>();
        for (Path path : list(directory)) {
            TraceHeader header = new TraceReader(path).header();
            RankFile first = files.isEmpty() ? null : files.firstEntry().getValue();
            if (first != null
                    && (first.header.size() != header.size()
                            || !first.header.jobId().equals(header.jobId()))) {
                throw new TraceFormatException(path, "is not from the same run as " + first.path);
            }
            RankFile twin = files.put(header.rank(), new RankFile(path, header, Files.size(path)));
            if (twin != null) {
                throw new TraceFormatException(path, "holds rank " + header.rank() + ", and so does " + twin.path);
            }
        }
        if (files.isEmpty()) throw new TraceFormatException(directory, "holds no trace; record one with --trace");
        return new Trace(files);
    }

    private static List<Path> list(Path directory) throws IOException {
        List<Path> paths = new ArrayList<>();
        if (!Files.isDirectory(directory)) return paths;
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory, "rank-*" + TraceFormat.SUFFIX)) {
            for (Path entry : entries) {
                // An empty file is that of a rank which was killed before it wrote its header.
                if (Files.size(entry) > 0) paths.add(entry);
            }
        }
        paths.sort(null);
        return paths;
    }

    /** Returns the headers of the ranks that left a file, in order of rank. */
    public List<TraceHeader> headers() {
        return files.values().stream().map(RankFile::header).toList();
    }

    public String job() {
        return files.firstEntry().getValue().header.job();
    }

    /** Returns the number of ranks in the job, with or without a file. */
    public int size() {
        return files.firstEntry().getValue().header.size();
    }

    /** Returns the size of all the files: the total that progress counts towards. */
    public long bytes() {
        return files.values().stream().mapToLong(RankFile::bytes).sum();
    }

    /**
     * Gives every event to a listener, in order of time, with no message arriving before it left. A listener that
     * writes may throw {@link UncheckedIOException}, whose cause is then thrown.
     *
     * @param progress hears how many of the {@link #bytes} have been read, now and then
     */
    public Summary read(TraceListener listener, LongConsumer progress) throws IOException {
        Map<String, Long> clockStarts = alignClocks();
        List<RankEvents> ranks = openRanks();
        long events = 0;
        try {
            EventMerge merge = new EventMerge(ranks, clockStarts, listener);
            while (merge.deliverNext()) {
                if (++events % EVENTS_PER_PROGRESS_REPORT == 0) {
                    progress.accept(
                            ranks.stream().mapToLong(RankEvents::bytesRead).sum());
                }
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        progress.accept(bytes());
        long spanNanos = ranks.stream().mapToLong(RankEvents::latestNanos).max().orElse(0);
        return new Summary(ranks.stream().mapToLong(RankEvents::events).sum(), spanNanos, gaps(ranks));
    }

    /**
     * Places each machine's clock by its time of day, then corrects that by a trial reading, so that the correction
     * does not show as a jump inside some call.
     */
    private Map<String, Long> alignClocks() throws IOException {
        Map<String, Long> byTimeOfDay = MachineClock.startsByTimeOfDay(headers());
        if (byTimeOfDay.size() == 1) return byTimeOfDay;
        EventMerge trial = new EventMerge(openRanks(), byTimeOfDay, new TraceListener() {});
        long events = 0;
        while (events < EVENTS_TO_ALIGN_CLOCKS && trial.deliverNext()) events++;
        return trial.clockStarts();
    }

    private List<RankEvents> openRanks() throws IOException {
        List<RankEvents> ranks = new ArrayList<>();
        for (RankFile file : files.values()) {
            TraceReader reader = new TraceReader(file.path);
            if (!reader.header().equals(file.header)) {
                throw new TraceFormatException(file.path, "was replaced while it was being read");
            }
            ranks.add(new RankEvents(reader));
        }
        return ranks;
    }

    private TraceGaps gaps(List<RankEvents> ranks) {
        return new TraceGaps(
                ranks.stream().mapToLong(RankEvents::droppedEvents).sum(),
                ranksEnding(ranks, TraceReader.Ending.CUT_SHORT),
                ranksEnding(ranks, TraceReader.Ending.STOPPED),
                IntStream.range(0, size())
                        .filter(rank -> !files.containsKey(rank))
                        .boxed()
                        .toList());
    }

    private static List<Integer> ranksEnding(List<RankEvents> ranks, TraceReader.Ending ending) {
        return ranks.stream()
                .filter(rank -> rank.ending() == ending)
                .map(RankEvents::rank)
                .toList();
    }
}
