/**
 * Watches jobs from outside: finds their processes, running or dead, and reads what they are doing.
 *
 * <p>{@link io.mpit.analysis.live.Watchlist} is the way in. Nothing here is thread-safe.
 */
@NullMarked
package io.mpit.analysis.live;

import org.jspecify.annotations.NullMarked;
