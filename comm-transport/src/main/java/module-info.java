/** Moves bytes to a peer: self, shared memory and TCP. */
module io.mpit.transport {
    requires static org.jspecify;
    requires transitive io.mpit.api;
    requires jdk.net;

    exports io.mpit.transport;

    provides io.mpit.provider.Provider with
            io.mpit.transport.TransportVariables;
}
