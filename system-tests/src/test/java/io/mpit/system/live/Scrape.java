package io.mpit.system.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.mpit.testing.Command;
import io.mpit.testing.Programs;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** A page in Prometheus's text format. */
record Scrape(String text) {
    static Scrape of(String url) throws IOException {
        try (InputStream body = URI.create(url).toURL().openStream()) {
            return new Scrape(new String(body.readAllBytes(), StandardCharsets.UTF_8));
        }
    }

    /** The values of a metric's series that have these labels, each given as {@code key=value}. */
    List<Double> values(String metric, String... labels) {
        List<String> wanted = Arrays.stream(labels)
                .map(label -> label.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n"))
                .map(label -> label.replaceFirst("=", "=\"") + '"')
                .toList();
        return text.lines()
                .filter(line -> line.startsWith(metric + "{") && wanted.stream().allMatch(line::contains))
                .map(line -> Double.valueOf(line.substring(line.lastIndexOf(' ') + 1)))
                .toList();
    }

    double sum(String metric, String... labels) {
        List<Double> values = values(metric, labels);
        assertThat(values).as("%s%s", metric, List.of(labels)).isNotEmpty();
        return values.stream().mapToDouble(value -> value).sum();
    }

    void passesPromtool() {
        Command.of(Programs.require("promtool"), "check", "metrics")
                .input(text)
                .run()
                .succeeded();
    }
}
