package io.mpit.exporters.folded;

import io.mpit.analysis.text.Words;
import io.mpit.sampler.profile.Activity;
import io.mpit.sampler.profile.Frame;
import io.mpit.sampler.profile.ProfileFolder;
import io.mpit.sampler.profile.Slice;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Writes one line a stack: its levels from the outermost, joined by semicolons, then a space and its microseconds.
 *
 * <pre>[solve];Solver.main:12;Solver.exchange:42;Comm.recv;(late_sender) 1250000</pre>
 */
public final class FoldedStacks {
    private FoldedStacks() {}

    /** Writes all ranks' stacks, added up, or with {@code perRank} each under a level that names its rank. */
    public static void write(ProfileFolder profiles, boolean perRank, Writer out) throws IOException {
        Map<String, Long> nanos = new TreeMap<>();
        profiles.forEach(profile -> {
            String root = perRank ? "rank " + profile.origin().rank() + ";" : "";
            for (Slice slice : profile.slices()) nanos.merge(root + fold(slice), slice.nanos(), Long::sum);
            if (perRank) drain(nanos, out);
        });
        drain(nanos, out);
    }

    private static void drain(Map<String, Long> nanos, Writer out) throws IOException {
        for (var stack : nanos.entrySet()) {
            long micros = Math.round(stack.getValue() / 1e3);
            if (micros > 0) out.write(stack.getKey() + " " + micros + "\n");
        }
        nanos.clear();
    }

    private static String fold(Slice slice) {
        List<String> levels = new ArrayList<>();
        for (String region : slice.region()) levels.add("[" + region + "]");
        for (Frame frame : slice.stack()) levels.add(frame.method() + (frame.line() > 0 ? ":" + frame.line() : ""));
        if (!slice.call().isEmpty()) levels.add(slice.call());
        if (slice.activity() != Activity.COMPUTING || slice.stack().isEmpty()) {
            levels.add("(" + slice.activity().key() + ")");
        }
        // The format has no escapes, so a semicolon in a name has to become something else.
        return levels.stream()
                .map(level -> Words.printable(level).replace(';', ','))
                .collect(Collectors.joining(";"));
    }
}
