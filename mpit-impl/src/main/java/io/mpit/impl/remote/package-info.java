/** Calls from a tool into another process: one protocol, carried by a Unix socket beside the page or by an MBean. */
@NullMarked
package io.mpit.impl.remote;

import org.jspecify.annotations.NullMarked;
