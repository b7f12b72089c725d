/** The calls of the C library that the JDK does not offer: an inherited socket, starting programs, adopting orphans. */
@NullMarked
package io.mpit.job.os;

import org.jspecify.annotations.NullMarked;
