/** Sums up the profiles of a job's ranks: time by rank, thread, region and line, traffic, and variables over time. */
@NullMarked
package io.mpit.analysis.profile;

import org.jspecify.annotations.NullMarked;
