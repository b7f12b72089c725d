/** The page, sessions, event rings and MBeans behind the tool interface. It is found as a service. */
module io.mpit.impl {
    requires static org.jspecify;
    requires io.mpit.api;
    requires jdk.net;

    // JMX calls the gateway's interface by reflection.
    exports io.mpit.impl.remote to
            java.management;

    provides io.mpit.spi.Backend with
            io.mpit.impl.PageBackend;
    provides io.mpit.provider.Provider with
            io.mpit.impl.ProcessVariables,
            io.mpit.impl.JvmVariables;
}
