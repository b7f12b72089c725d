/** Matching, protocols, datatypes, reductions, groups and collectives. */
module io.mpit.core {
    requires static org.jspecify;
    requires transitive io.mpit.api;
    requires transitive io.mpit.job;
    requires io.mpit.transport;

    exports io.mpit.core;
    exports io.mpit.core.collective;
    exports io.mpit.core.data;
    exports io.mpit.core.error;
    exports io.mpit.core.group;

    provides io.mpit.provider.Provider with
            io.mpit.core.CoreSettings,
            io.mpit.core.TcpSettings,
            io.mpit.core.CoreVariables,
            io.mpit.core.CoreEvents,
            io.mpit.core.collective.CollectiveVariables;
}
