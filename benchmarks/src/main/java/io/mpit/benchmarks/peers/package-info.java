/** The 8-byte workloads over pipes that do no matching: the fastest Java peer, and the floor of the hardware. */
@NullMarked
package io.mpit.benchmarks.peers;

import org.jspecify.annotations.NullMarked;
