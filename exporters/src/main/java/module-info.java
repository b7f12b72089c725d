/** Writes variables, profiles and traces in other tools' formats. */
module io.mpit.exporters {
    requires static org.jspecify;
    requires transitive io.mpit.analysis;
    requires com.google.protobuf;

    exports io.mpit.exporters.otf2;
    exports io.mpit.exporters.perfetto;
}
