module org.acme.sum {
    requires io.mpit.mpi;
}
