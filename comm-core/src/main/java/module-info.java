/** Matching, protocols, datatypes, reductions, groups and collectives. */
module io.mpit.core {
    requires static org.jspecify;
    requires io.mpit.transport;

    exports io.mpit.core.data;
    exports io.mpit.core.error;
    exports io.mpit.core.group;
}
