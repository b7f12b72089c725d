package io.mpit.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import io.mpit.analysis.hang.Wait;
import io.mpit.analysis.live.ActivityMeter;
import io.mpit.analysis.live.JobActivity;
import io.mpit.analysis.live.RankActivity;
import io.mpit.analysis.live.WatchedJob;
import io.mpit.analysis.live.WatchedProcess;
import io.mpit.analysis.live.Watchlist;
import io.mpit.analysis.text.Words;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code mpit top}. */
@Command(
        name = "top",
        sortOptions = false,
        description = {
            "Shows a job live: each rank's state, rates and queues, and whom it waits for.",
            "When its output is not a terminal, or with --count, it prints plain lines. It ends with the job.",
            Target.DESCRIPTION
        })
final class TopCommand implements Callable<Integer> {
    /** Ranks show life, and sleepers their wait time, this often. */
    private static final Duration SHORTEST_INTERVAL = Duration.ofMillis(100);

    @Spec
    private CommandSpec spec;

    @Mixin
    private final Target target = new Target();

    @Option(
            names = {"-d", "--interval"},
            paramLabel = "SECONDS",
            converter = Seconds.class,
            description = "The time between samples. By default 1.")
    private Duration interval = Duration.ofSeconds(1);

    @Option(
            names = {"-n", "--count"},
            paramLabel = "N",
            description = "Prints N samples and ends.")
    private @Nullable Long count;

    @Option(names = "--json", description = "Prints each sample as one line of JSON.")
    private boolean json;

    private int onlyRank = -1;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (interval.compareTo(SHORTEST_INTERVAL) < 0) {
            throw new IllegalArgumentException("--interval must be at least 0.1");
        }
        if (count != null && count < 1) throw new IllegalArgumentException("--count must be at least 1");
        try (Watchlist watchlist = target.open()) {
            WatchedJob job = target.job(watchlist);
            if (target.isOneProcess()) {
                onlyRank = target.processes(job).getFirst().rank();
            }
            ActivityMeter meter = new ActivityMeter(watchlist);
            JobActivity sinceStart = meter.read(job);
            if (!isChanging(job)) {
                print(sinceStart);
            } else if (!follow(watchlist, meter, sinceStart)) {
                Failures.say(spec.commandLine(), "job " + job.name() + " has ended");
            }
        }
        return ExitCode.OK;
    }

    /** Returns false if it stopped because the job ended. */
    private boolean follow(Watchlist watchlist, ActivityMeter meter, JobActivity first)
            throws IOException, InterruptedException {
        boolean plain = json || count != null || !TopScreen.isPossible();
        try (TopScreen screen = plain ? null : new TopScreen(interval)) {
            JobActivity latest = first;
            for (long samples = 0; count == null || samples < count; samples++) {
                if (screen == null) {
                    Thread.sleep(interval);
                } else if (!screen.show(latest, shown(latest))) {
                    return true;
                }
                WatchedJob job = watchlist
                        .lookAgain(first.job())
                        .filter(TopCommand::isChanging)
                        .orElse(null);
                if (job == null) return false;
                latest = meter.read(job);
                if (screen == null) print(latest);
                // The reader of a pipe has gone.
                if (System.out.checkError()) return true;
            }
            return true;
        }
    }

    private static boolean isChanging(WatchedJob job) {
        return job.processes().stream().anyMatch(WatchedProcess::isChanging);
    }

    private List<RankActivity> shown(JobActivity activity) {
        return activity.ranks().stream()
                .filter(rank -> onlyRank < 0 || rank.rank() == onlyRank)
                .toList();
    }

    private void print(JobActivity activity) throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            Json.printLine(out, writer -> write(writer, activity));
        } else {
            out.println(Words.printable(TopTable.title(activity)));
            out.print(TopTable.plain(shown(activity)));
            for (String remark : activity.remarks()) out.println(Words.printable(remark));
            out.println();
        }
        out.flush();
    }

    private void write(JsonGenerator json, JobActivity activity) throws IOException {
        json.writeStartObject();
        json.writeNumberField("timeMillis", Instant.now().toEpochMilli());
        Json.identify(json, activity.job());
        Json.objects(json, "ranks", shown(activity), rank -> {
            json.writeNumberField("rank", rank.rank());
            json.writeNumberField("pid", rank.pid());
            json.writeStringField("state", rank.state());
            json.writeStringField("operation", rank.operation());
            json.writeNumberField("waitShare", rank.waitShare());
            json.writeObjectFieldStart("waitShares");
            for (Map.Entry<Wait.Cause, Double> share : rank.waitShares().entrySet()) {
                json.writeNumberField(VariableJson.word(share.getKey()), share.getValue());
            }
            json.writeEndObject();
            json.writeNumberField("awaitedRank", rank.awaitedRank());
            json.writeNumberField("messagesSentPerSecond", rank.sent().messagesPerSecond());
            json.writeNumberField("bytesSentPerSecond", rank.sent().bytesPerSecond());
            json.writeNumberField("messagesReceivedPerSecond", rank.received().messagesPerSecond());
            json.writeNumberField("bytesReceivedPerSecond", rank.received().bytesPerSecond());
            json.writeNumberField("posted", rank.posted());
            json.writeNumberField("unexpected", rank.unexpected());
            json.writeNumberField("cores", rank.cores());
            json.writeNumberField("heapBytes", rank.heapBytes());
        });
        json.writeArrayFieldStart("remarks");
        for (String remark : activity.remarks()) json.writeString(remark);
        json.writeEndArray();
        json.writeEndObject();
    }
}
