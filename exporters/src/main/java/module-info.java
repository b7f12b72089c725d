/** Writes variables, profiles and traces in other tools' formats. */
module io.mpit.exporters {
    requires static org.jspecify;
    requires transitive io.mpit.analysis;
    requires com.fasterxml.jackson.dataformat.csv;
    requires com.google.protobuf;
    requires transitive com.fasterxml.jackson.databind;
    requires io.mpit.micrometer;
    requires io.prometheus.metrics.exporter.httpserver;
    requires io.prometheus.metrics.model;
    requires io.prometheus.writer.text;
    requires micrometer.registry.prometheus;

    exports io.mpit.exporters.csv;
    exports io.mpit.exporters.folded;
    exports io.mpit.exporters.hdr;
    exports io.mpit.exporters.html;
    exports io.mpit.exporters.json;
    exports io.mpit.exporters.otf2;
    exports io.mpit.exporters.perfetto;
    exports io.mpit.exporters.prometheus;
    exports io.mpit.exporters.text;

    opens io.mpit.exporters.html to
            com.fasterxml.jackson.databind;
}
