package io.mpit.exporters.prometheus;

import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.mpit.Liveness;
import io.mpit.MpitException;
import io.mpit.Unit;
import io.mpit.analysis.live.WatchedJob;
import io.mpit.analysis.live.WatchedProcess;
import io.mpit.analysis.live.Watchlist;
import io.mpit.micrometer.Meters;
import io.mpit.micrometer.PrometheusHistograms;
import io.mpit.micrometer.Series;
import io.mpit.micrometer.Series.Family;
import io.mpit.micrometer.SeriesReader;
import io.prometheus.metrics.exporter.httpserver.HTTPServer;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The series of the jobs on a watchlist, read afresh for each scrape. */
public final class JobMetrics implements Closeable {
    private static final Family UP =
            new Family("mpit.up", "1 while the process exists, 0 once it has ended.", Series.Type.GAUGE, Unit.NONE);
    private static final Family HEARTBEAT_AGE = new Family(
            "mpit.heartbeat.age",
            "The time since the process last showed that it was running, which it does ten times a second.",
            Series.Type.GAUGE,
            Unit.MILLISECONDS);

    private final Watchlist watchlist;
    private final Predicate<WatchedJob> wanted;
    private final int mostPeers;
    private final JobLabels labels = new JobLabels();
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Meters meters = new Meters(registry);
    private Map<WatchedProcess, SeriesReader> readers = Map.of();
    private List<Series> latest = List.of();
    private @Nullable HTTPServer server;

    /**
     * Takes over the watchlist, and closes it in the end.
     *
     * @param mostPeers how many peers of each rank get series of their own
     */
    public JobMetrics(Watchlist watchlist, Predicate<WatchedJob> wanted, int mostPeers) {
        this.watchlist = watchlist;
        this.wanted = wanted;
        this.mostPeers = mostPeers;
        registry.getPrometheusRegistry().register(new PrometheusHistograms(() -> latest));
    }

    /** Answers scrapes at {@code /metrics} until it is closed, and returns the port. */
    public int serve(InetSocketAddress address) throws IOException {
        PrometheusRegistry afresh = new PrometheusRegistry();
        afresh.register((MultiCollector) this::collect);
        server = HTTPServer.builder()
                .inetAddress(address.getAddress())
                .port(address.getPort())
                .registry(afresh)
                .buildAndStart();
        return server.getPort();
    }

    /** Writes one scrape in Prometheus's text format. */
    public void write(OutputStream out) throws IOException {
        PrometheusTextFormatWriter.create().write(out, collect());
    }

    @Override
    public void close() {
        if (server != null) server.close();
        synchronized (this) {
            watchlist.close();
            registry.close();
        }
    }

    private synchronized MetricSnapshots collect() {
        if (registry.isClosed()) return MetricSnapshots.of();
        latest = read();
        meters.update(latest);
        return registry.getPrometheusRegistry().scrape();
    }

    private List<Series> read() {
        List<Series> series = new ArrayList<>();
        Map<WatchedProcess, SeriesReader> stillRead = new HashMap<>();
        labels.assign(watchlist.look().stream().filter(wanted).toList()).forEach((label, job) -> {
            for (WatchedProcess process : job.processes()) {
                Tags tags = SeriesReader.processTags(label, process.rank());
                long silentMillis = Math.max(0, System.currentTimeMillis() - process.lastSeenMillis());
                series.add(UP.series(tags, process.liveness() == Liveness.DEAD ? 0 : 1));
                series.add(HEARTBEAT_AGE.series(tags, (double) silentMillis));
                try {
                    SeriesReader reader = readers.get(process);
                    if (reader == null) reader = new SeriesReader(process.mpit(), mostPeers);
                    stillRead.put(process, reader);
                    series.addAll(reader.read(tags));
                } catch (MpitException unreadable) {
                    watchlist.warn(unreadable);
                }
            }
        });
        readers = stillRead;
        return series;
    }
}
