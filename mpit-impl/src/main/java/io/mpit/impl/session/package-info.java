/** The rules of MPI_T for sessions, handles and event registrations, written once for every way into a process. */
@NullMarked
package io.mpit.impl.session;

import org.jspecify.annotations.NullMarked;
