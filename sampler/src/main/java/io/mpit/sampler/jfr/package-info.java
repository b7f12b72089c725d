/** Passes events on to the JDK's Flight Recorder as they happen, beside the JVM's own. */
@NullMarked
package io.mpit.sampler.jfr;

import org.jspecify.annotations.NullMarked;
