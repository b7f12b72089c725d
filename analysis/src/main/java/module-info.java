/** Turns what was collected into findings. */
module io.mpit.analysis {
    requires static org.jspecify;

    exports io.mpit.analysis.hang;
    exports io.mpit.analysis.text;
}
