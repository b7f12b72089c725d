package io.mpit.system.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.mpit.testing.Command;
import io.mpit.testing.Ports;
import io.mpit.testing.Programs;
import io.mpit.testing.Running;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;

/** The machine's own Prometheus, on loopback, scraping one endpoint. */
final class PrometheusServer implements AutoCloseable {
    private final String address = "127.0.0.1:" + Ports.free();
    private final Running process;

    PrometheusServer(Path folder, int endpointPort, Path rules) throws IOException {
        String configuration = """
                global: {scrape_interval: 1s, evaluation_interval: 1s}
                rule_files: ['%s']
                scrape_configs: [{job_name: mpit, static_configs: [{targets: ['127.0.0.1:%d']}]}]
                """.formatted(rules, endpointPort);
        Path file = Files.writeString(folder.resolve("prometheus.yml"), configuration);
        process = Command.of(
                        Programs.require("prometheus"),
                        "--config.file=" + file,
                        "--storage.tsdb.path=" + folder.resolve("data"),
                        "--web.listen-address=" + address)
                .start();
    }

    /** Asks until the answer, a list of series, is accepted. */
    JsonNode await(String query, Predicate<JsonNode> accepted) {
        String url = "http://" + address + "/api/v1/query?query=" + URLEncoder.encode(query, StandardCharsets.UTF_8);
        return Ranks.eventually()
                .alias(query)
                .ignoreExceptionsInstanceOf(IOException.class)
                .until(() -> new ObjectMapper().readTree(Scrape.of(url).text()).at("/data/result"), accepted);
    }

    void awaitValue(String query, long value) {
        await(
                query,
                series -> series.size() == 1 && series.at("/0/value/1").asText().equals(Long.toString(value)));
    }

    @Override
    public void close() {
        process.close();
    }
}
