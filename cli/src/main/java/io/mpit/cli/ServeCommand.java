package io.mpit.cli;

import io.mpit.analysis.live.WatchedJob;
import io.mpit.exporters.prometheus.JobMetrics;
import io.mpit.micrometer.SeriesReader;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code mpit serve}. */
@Command(
        name = "serve",
        sortOptions = false,
        description = {
            "Serves one Prometheus endpoint for all your jobs on this machine.",
            "It follows jobs as they come and go, and runs until it is interrupted."
        })
final class ServeCommand implements Callable<Integer> {
    /** Long enough for an alert on a dead rank to fire. */
    private static final Duration SHOWN_AFTER_DEATH = Duration.ofMinutes(5);

    @Spec
    private CommandSpec spec;

    @Option(
            names = {"--port", "--prometheus"},
            paramLabel = ListenAddress.LABEL,
            converter = ListenAddress.Converter.class,
            defaultValue = "9464",
            description = "Where to listen; without a host, on loopback. By default ${DEFAULT-VALUE}.")
    @SuppressWarnings("NullAway.Init") // picocli always sets it.
    private ListenAddress address;

    @Option(names = MetricsEndpoint.PEERS_OPTION, paramLabel = "N", description = MetricsEndpoint.PEERS_DESCRIPTION)
    private int peers = SeriesReader.DEFAULT_PEERS;

    @Mixin
    private final Target target = new Target();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (target.isOneProcess()) throw new IllegalArgumentException("serve shows whole jobs; choose one with --job");
        try (JobMetrics metrics = new JobMetrics(target.open(), this::isShown, MetricsEndpoint.checkPeers(peers))) {
            Failures.say(spec.commandLine(), "serving " + MetricsEndpoint.serve(metrics, address));
            Thread.currentThread().join();
        }
        return ExitCode.OK;
    }

    private boolean isShown(WatchedJob job) {
        boolean recent = System.currentTimeMillis() - job.lastSeenMillis() < SHOWN_AFTER_DEATH.toMillis();
        return target.includes(job) && (job.isAlive() || recent);
    }
}
