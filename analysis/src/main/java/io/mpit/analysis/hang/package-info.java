/**
 * Explains why a job does not move: who waits for whom, and whether anyone can still end the wait.
 *
 * <p>{@link io.mpit.analysis.hang.Diagnosis} is the way in. It works on what ranks publish before they sleep, so the
 * job may be running, stopped or dead, and its ranks need not be read at the same moment.
 */
@NullMarked
package io.mpit.analysis.hang;

import org.jspecify.annotations.NullMarked;
