/** What profiling costs, what its advice gains, and how fast reports are made. Run these from the checkout's root. */
@NullMarked
package io.mpit.benchmarks.profile;

import org.jspecify.annotations.NullMarked;
