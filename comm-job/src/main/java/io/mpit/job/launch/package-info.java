/**
 * Starts ranks: a whole job on this machine ({@link io.mpit.job.launch.JobLauncher}), or one rank under a cluster's
 * launcher ({@link io.mpit.job.launch.RankLauncher}).
 */
@NullMarked
package io.mpit.job.launch;

import org.jspecify.annotations.NullMarked;
