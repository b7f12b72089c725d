/** Shows whole jobs to Prometheus, from a process outside them that only reads their pages. */
@NullMarked
package io.mpit.exporters.prometheus;

import org.jspecify.annotations.NullMarked;
