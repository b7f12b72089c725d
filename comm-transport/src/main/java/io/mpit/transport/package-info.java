/** Moves frames of bytes to peers. It knows no rank, tag, job size or launcher. */
@NullMarked
package io.mpit.transport;

import org.jspecify.annotations.NullMarked;
