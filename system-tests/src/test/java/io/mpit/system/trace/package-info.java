/** Tests of traces, wait states, exports and replay on real jobs, and the programs that they run. */
@NullMarked
package io.mpit.system.trace;

import org.jspecify.annotations.NullMarked;
