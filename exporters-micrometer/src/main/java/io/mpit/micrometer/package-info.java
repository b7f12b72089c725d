/**
 * Publishes variables through Micrometer. {@link io.mpit.micrometer.MpitMetrics} is all that an application needs; its
 * parts are public for exporters that watch many processes. Nothing here names a variable.
 */
@NullMarked
package io.mpit.micrometer;

import org.jspecify.annotations.NullMarked;
