/** What it costs to watch a job from outside: scrapes, snapshots and the commands on running jobs. */
@NullMarked
package io.mpit.benchmarks.watch;

import org.jspecify.annotations.NullMarked;
