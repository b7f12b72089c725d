/** The tool interface, a Java form of MPI_T: find, read and change what a process publishes. Start at {@link io.mpit.Mpit}. */
@NullMarked
package io.mpit;

import org.jspecify.annotations.NullMarked;
