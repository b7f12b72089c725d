package io.mpit.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import io.mpit.Cvar;
import io.mpit.CvarHandle;
import io.mpit.Liveness;
import io.mpit.Mpit;
import io.mpit.MpitException;
import io.mpit.ProcessInfo;
import io.mpit.analysis.live.WatchedJob;
import io.mpit.analysis.live.WatchedProcess;
import io.mpit.analysis.live.Watchlist;
import io.mpit.analysis.text.TextTable;
import io.mpit.analysis.text.Units;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code mpit ps}. */
@Command(
        name = "ps",
        sortOptions = false,
        description = {
            "Lists jobs and their ranks, live and dead.",
            "A rank is live, stale (stopped or frozen for over two seconds), finished (it ended after Finalize) or dead."
        })
final class PsCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private final Target target = new Target();

    @Option(names = "--json", description = Json.OPTION_DESCRIPTION)
    private boolean json;

    private record Row(WatchedJob job, WatchedProcess process, String state, String jmxUrl) {
        long silentMillis() {
            return Math.max(0, System.currentTimeMillis() - process.lastSeenMillis());
        }
    }

    @Override
    public Integer call() throws IOException {
        try (Watchlist watchlist = target.open()) {
            List<Row> rows = new ArrayList<>();
            for (WatchedJob job : target.jobs(watchlist)) {
                for (WatchedProcess process : target.isOneProcess() ? target.visible(job) : target.processes(job)) {
                    try {
                        rows.add(new Row(job, process, state(process), jmxUrl(process)));
                    } catch (MpitException unreadable) {
                        watchlist.warn(unreadable);
                    }
                }
            }
            if (json) {
                Json.print(writer -> Json.objects(writer, rows, row -> write(writer, row)));
            } else if (rows.isEmpty()) {
                Failures.say(spec.commandLine(), "no jobs in " + target.where());
            } else {
                Output.print(table(rows));
            }
        }
        return ExitCode.OK;
    }

    private static String state(WatchedProcess process) {
        boolean finished = process.liveness() == Liveness.DEAD && process.hasFinalized();
        return finished ? "finished" : VariableJson.word(process.liveness());
    }

    private static String jmxUrl(WatchedProcess process) {
        if (process.liveness() == Liveness.DEAD) return "";
        Mpit mpit = process.mpit();
        Cvar url = mpit.catalog().findCvar("jmx_url").orElse(null);
        if (url == null) return "";
        try (CvarHandle handle = mpit.handle(url)) {
            return handle.readString();
        }
    }

    private static TextTable table(List<Row> rows) {
        boolean anyJmx = rows.stream().anyMatch(row -> !row.jmxUrl().isEmpty());
        TextTable table = new TextTable()
                .left("JOB", "ID")
                .right("RANK", "PID")
                .left("HOST", "STATE")
                .right("RAN FOR", "LAST SEEN")
                .left("PROGRAM", anyJmx ? "JMX" : "");
        for (Row row : rows) {
            WatchedProcess process = row.process();
            ProcessInfo info = process.info();
            table.row(
                    row.job().name(),
                    row.job().id(),
                    info.rank() < 0 ? "-" : info.rank(),
                    info.pid(),
                    info.host(),
                    row.state(),
                    Units.duration(1e6 * (process.lastSeenMillis() - info.startMillis())),
                    process.liveness() == Liveness.LIVE && process.isChanging()
                            ? "now"
                            : Units.duration(1e6 * row.silentMillis()) + " ago",
                    info.program(),
                    row.jmxUrl());
        }
        return table;
    }

    private static void write(JsonGenerator json, Row row) throws IOException {
        WatchedProcess process = row.process();
        Json.identify(json, row.job());
        Json.identify(json, process);
        json.writeStringField("host", process.info().host());
        json.writeStringField("state", row.state());
        json.writeStringField("program", process.info().program());
        json.writeNumberField("startMillis", process.info().startMillis());
        json.writeNumberField("lastSeenMillis", process.lastSeenMillis());
        json.writeStringField("page", process.page() == null ? null : process.address());
        json.writeStringField("jmx", row.jmxUrl().isEmpty() ? null : row.jmxUrl());
    }
}
