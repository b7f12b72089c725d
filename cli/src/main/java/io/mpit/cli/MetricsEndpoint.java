package io.mpit.cli;

import io.mpit.exporters.prometheus.JobMetrics;
import io.mpit.micrometer.SeriesReader;
import java.io.IOException;
import java.net.SocketException;

/** What {@code serve} and {@code --prometheus} share. */
final class MetricsEndpoint {
    static final String PEERS_OPTION = "--metrics-peers";
    static final String PEERS_DESCRIPTION = "How many peers of each rank get series of their own; one more sums up the"
            + " rest. By default " + SeriesReader.DEFAULT_PEERS + ".";

    private MetricsEndpoint() {}

    static int checkPeers(int peers) {
        if (peers < 0) throw new IllegalArgumentException(PEERS_OPTION + " must be at least 0");
        return peers;
    }

    /** Starts to answer scrapes, and returns the URL. */
    static String serve(JobMetrics metrics, ListenAddress address) throws IOException {
        try {
            return "http://" + address.withPort(metrics.serve(address.socket())) + "/metrics";
        } catch (SocketException e) {
            throw address.cannotListen(e);
        }
    }
}
