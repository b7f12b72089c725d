/**
 * Collectives, and the making of communicators. An algorithm writes a {@code Schedule} of sends, receives, copies and
 * reductions, and a {@link io.mpit.core.collective.Collective} carries it out, blocking or not.
 */
@NullMarked
package io.mpit.core.collective;

import org.jspecify.annotations.NullMarked;
