/** Runs the workloads on mpit and on its peers in turn, and prints the ratios. */
@NullMarked
package io.mpit.benchmarks.compare;

import org.jspecify.annotations.NullMarked;
