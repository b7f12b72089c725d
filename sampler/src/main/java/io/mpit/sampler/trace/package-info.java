/**
 * Records every event of a rank in a file, and reads such a file back. {@link io.mpit.sampler.trace.TraceFormat} draws
 * the layout.
 */
@NullMarked
package io.mpit.sampler.trace;

import org.jspecify.annotations.NullMarked;
