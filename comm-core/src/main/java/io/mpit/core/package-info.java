/**
 * Point-to-point messages between the ranks of a job: matching, protocols, flow control and waiting. Start at {@link
 * io.mpit.core.Endpoint} and {@link io.mpit.core.Communicator}.
 */
@NullMarked
package io.mpit.core;

import org.jspecify.annotations.NullMarked;
