/** A key-value server and its client, on the transport library alone: no MPI, no launcher and no job size. */
@NullMarked
package io.mpit.examples.keyvalue;

import org.jspecify.annotations.NullMarked;
