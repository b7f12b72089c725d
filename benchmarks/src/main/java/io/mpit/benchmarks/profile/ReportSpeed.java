package io.mpit.benchmarks.profile;

import io.mpit.analysis.text.TextTable;
import io.mpit.analysis.text.Units;
import io.mpit.sampler.profile.Profile;
import io.mpit.sampler.profile.ProfileFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** {@code ReportSpeed DIR}: times each report and export, start-up included, of a profile copied to 64 and 640 ranks. */
public final class ReportSpeed {
    private static final List<String> CALLS = List.of(
            "report",
            "report --html -",
            "report --json",
            "export --format json",
            "export --format csv --table series",
            "export --format hdr",
            "export --format folded");

    private ReportSpeed() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        List<Profile> recorded = new ArrayList<>();
        if (args.length == 1) new ProfileFolder(Path.of(args[0])).forEach(recorded::add);
        if (recorded.isEmpty()) throw new IllegalArgumentException("usage: ReportSpeed DIR, with a profile in DIR");
        TextTable table = new TextTable().left("COMMAND").right("64 RANKS", "640 RANKS");
        try (Bench bench = new Bench()) {
            Path usual = copy(recorded, 64, bench.file("usual"));
            Path large = copy(recorded, 640, bench.file("large"));
            for (String call : CALLS) table.row(call, time(bench, call, usual), time(bench, call, large));
        }
        System.out.print(table);
    }

    private static String time(Bench bench, String call, Path folder) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of(call.split(" ", -1)));
        words.add(folder.toString());
        long start = System.nanoTime();
        bench.mpit(words);
        return Units.duration(System.nanoTime() - start);
    }

    private static Path copy(List<Profile> recorded, int size, Path folder) throws IOException {
        for (int rank = 0; rank < size; rank++) {
            new ProfileFolder(folder).write(asRank(recorded.get(rank % recorded.size()), rank, size));
        }
        return folder;
    }

    /** The copies all keep the peers of the original. */
    private static Profile asRank(Profile profile, int rank, int size) {
        Profile.Origin origin = profile.origin();
        return new Profile(
                new Profile.Origin(origin.job(), origin.jobId(), rank, size, origin.host(), rank, origin.program()),
                profile.span(),
                profile.settings(),
                profile.slices(),
                profile.regions(),
                profile.operations(),
                profile.intervalEnds(),
                profile.series(),
                profile.histograms(),
                profile.objects());
    }
}
