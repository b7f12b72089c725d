/** Turns what was collected into findings. */
module io.mpit.analysis {
    requires static org.jspecify;
    requires transitive io.mpit.sampler;

    exports io.mpit.analysis.hang;
    exports io.mpit.analysis.live;
    exports io.mpit.analysis.profile;
    exports io.mpit.analysis.report;
    exports io.mpit.analysis.text;
    exports io.mpit.analysis.trace;
}
