/** Package {@code mpi}, source-compatible with Open MPI's Java bindings. */
module io.mpit.mpi {
    requires static org.jspecify;
    requires transitive io.mpit.api;
    requires io.mpit.core;

    exports mpi;
}
