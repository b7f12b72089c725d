/** Starting, joining and ending jobs, under our launcher and under those of clusters. */
@NullMarked
package io.mpit.system.launch;

import org.jspecify.annotations.NullMarked;
