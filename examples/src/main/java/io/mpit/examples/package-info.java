/**
 * Parallel programs to copy: a halo-exchange solver, a master and workers, a sample sort and k-means. Each runs on any
 * number of ranks, checks its own answer and prints {@code name value} lines.
 */
@NullMarked
package io.mpit.examples;

import org.jspecify.annotations.NullMarked;
