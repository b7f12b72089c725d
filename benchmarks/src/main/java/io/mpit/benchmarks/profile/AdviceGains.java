package io.mpit.benchmarks.profile;

import io.mpit.analysis.report.Finding;
import io.mpit.analysis.report.Report;
import io.mpit.analysis.report.Reports;
import io.mpit.analysis.text.TextTable;
import io.mpit.analysis.text.Units;
import io.mpit.examples.Pitfalls;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs each pitfall, follows the advice of its report, and fails unless that makes it faster. */
public final class AdviceGains {
    private AdviceGains() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        TextTable table =
                new TextTable().left("FINDING").right("BEFORE", "AFTER").left("FOLLOWED BY");
        boolean allFaster = true;
        try (Bench bench = new Bench()) {
            for (Pitfalls.Kind kind : Pitfalls.Kind.values()) {
                Report before = record(bench, kind, List.of(), List.of(kind.key()));
                Finding finding = before.findings().stream()
                        .filter(each -> each.kind().equals(kind.key()))
                        .findFirst()
                        .orElseThrow(() -> new IllegalStateException("no finding of kind " + kind.key()));
                boolean edit = finding.settings().isEmpty();
                List<String> arguments = edit ? List.of("--cured", kind.key()) : List.of(kind.key());
                Report after = record(bench, kind, finding.settings(), arguments);
                table.row(
                        kind.key(),
                        Units.duration(before.nanos()),
                        Units.duration(after.nanos()),
                        edit ? "changing the program" : String.join(" ", finding.settings()));
                allFaster &= after.nanos() < before.nanos();
            }
        }
        System.out.print(table);
        if (!allFaster) System.exit(1);
    }

    private static Report record(Bench bench, Pitfalls.Kind kind, List<String> settings, List<String> arguments)
            throws IOException, InterruptedException {
        Path folder = bench.file(kind.key());
        List<String> options = new ArrayList<>(List.of("--profile", folder.toString()));
        if (kind == Pitfalls.Kind.WRONG_ORDER) options.addAll(List.of("--trace", folder.toString()));
        for (String setting : settings) options.addAll(List.of("--set", setting));
        bench.run(2, options, Pitfalls.class, arguments);
        return Reports.read(folder);
    }
}
