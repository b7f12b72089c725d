/** Moves bytes to a peer: self, shared memory and TCP. */
module io.mpit.transport {
    requires static org.jspecify;

    exports io.mpit.transport;
}
