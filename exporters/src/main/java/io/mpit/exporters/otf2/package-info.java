/** Writes a trace as an OTF2 archive, for Vampir and Scalasca, through the system's {@code libotf2} of version 3. */
@NullMarked
package io.mpit.exporters.otf2;

import org.jspecify.annotations.NullMarked;
