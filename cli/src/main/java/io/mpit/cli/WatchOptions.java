package io.mpit.cli;

import io.mpit.Pages;
import io.mpit.analysis.live.Watchlist;
import io.mpit.analysis.text.Words;
import io.mpit.exporters.prometheus.JobMetrics;
import io.mpit.job.Placement;
import io.mpit.micrometer.SeriesReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that open a running job to Prometheus and JMX. */
final class WatchOptions implements LaunchOption {
    @Option(
            names = "--prometheus",
            paramLabel = ListenAddress.LABEL,
            converter = ListenAddress.Converter.class,
            description =
                    "Serves the job's variables at /metrics, from outside the ranks and once on each node. Without"
                            + " a host, on loopback.")
    private @Nullable ListenAddress prometheus;

    @Option(
            names = "--metrics-file",
            paramLabel = "FILE",
            description = "Writes the final totals to FILE in Prometheus's text format, however the job ends.")
    private @Nullable Path metricsFile;

    @Option(names = MetricsEndpoint.PEERS_OPTION, paramLabel = "N", description = MetricsEndpoint.PEERS_DESCRIPTION)
    private int peers = SeriesReader.DEFAULT_PEERS;

    @Option(
            names = "--jmx-port",
            paramLabel = "[HOST:]BASE",
            converter = ListenAddress.Converter.class,
            description =
                    "Gives the ranks on each node the JMX ports BASE, BASE+1 and so on, with a password. Without a"
                            + " host, on loopback. 'mpit ps' shows the URLs.")
    private @Nullable ListenAddress jmx;

    @Option(names = JmxAccess.OPTION, paramLabel = "FILE", description = JmxAccess.OPTION_DESCRIPTION)
    private @Nullable Path passwordFile;

    @Override
    public void apply(Launch launch) throws IOException {
        MetricsEndpoint.checkPeers(peers);
        Placement placement = launch.placement();
        ListenAddress endpoint = prometheus;
        if (endpoint != null) launch.addCompanion(() -> serve(placement, endpoint));
        if (metricsFile != null) {
            Path file = writable(metricsFile, placement);
            launch.addCompanion(() -> () -> writeTotals(placement, file));
        }
        if (jmx != null) openJmxPorts(launch, jmx);
    }

    private JobMetrics metricsOf(Placement job) {
        Watchlist watchlist = new Watchlist(warning -> System.err.println("mpit: " + Words.printable(warning)));
        watchlist.addFolder(Pages.directory());
        return new JobMetrics(watchlist, candidate -> candidate.id().equals(job.id()), peers);
    }

    private Closeable serve(Placement job, ListenAddress address) throws IOException {
        JobMetrics metrics = metricsOf(job);
        String url = MetricsEndpoint.serve(metrics, address);
        if (address.port() == 0) System.err.println("mpit: serving " + url);
        return metrics;
    }

    /** The nodes of a job may share a file system, so each gets a file named after its first rank. */
    private static Path writable(Path typed, Placement first) throws IOException {
        Path file = typed.toAbsolutePath();
        if (Files.isDirectory(file)) throw new FileSystemException(typed.toString(), null, "is a folder");
        if (Output.isSpecial(file)) return file;
        Path folder = Files.createDirectories(file.resolveSibling(""));
        if (!Files.isWritable(folder)) throw new AccessDeniedException(folder.toString());
        if (first.localSize() == first.size()) return file;
        String name = String.valueOf(file.getFileName());
        return file.resolveSibling(name.replaceFirst("(\\.[^.]*)?$", "-" + first.rank() + "$0"));
    }

    private void writeTotals(Placement job, Path file) throws IOException {
        try (JobMetrics metrics = metricsOf(job)) {
            Output.writeBytes(file, metrics::write);
        }
    }

    private void openJmxPorts(Launch launch, ListenAddress base) throws IOException {
        int ranksHere = launch.placement().localSize();
        if (base.port() == 0 || base.port() + ranksHere - 1 > ListenAddress.LAST_PORT) {
            throw new IllegalArgumentException(
                    "--jmx-port must be from 1 to " + (ListenAddress.LAST_PORT - ranksHere + 1) + " for this job");
        }
        List<String> shared = JmxAccess.serverFlags(passwordFile);
        launch.addJvmFlags(rank -> {
            ListenAddress own = base.withPort(base.port() + rank.localRank());
            requireFree(own);
            List<String> flags = new ArrayList<>(shared);
            flags.addAll(JmxAccess.portFlags(own));
            return flags;
        });
    }

    /** A JVM whose port is taken ends with a stack trace. */
    private static void requireFree(ListenAddress address) {
        try (ServerSocket probe = new ServerSocket()) {
            probe.bind(address.socket());
        } catch (IOException e) {
            throw new UncheckedIOException(address.cannotListen(e));
        }
    }
}
