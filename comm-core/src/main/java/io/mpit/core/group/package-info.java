/** Ordered sets of processes, and the topologies laid over them. */
@NullMarked
package io.mpit.core.group;

import org.jspecify.annotations.NullMarked;
