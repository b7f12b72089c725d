/** Watching real jobs from outside: the commands on running jobs, hang diagnosis, Prometheus and JMX ports. */
@NullMarked
package io.mpit.system.live;

import org.jspecify.annotations.NullMarked;
