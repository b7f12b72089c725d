/** Workloads through the {@code mpi} package. Each has a twin in C, and prints one "name nanoseconds" line per figure. */
@NullMarked
package io.mpit.benchmarks;

import org.jspecify.annotations.NullMarked;
