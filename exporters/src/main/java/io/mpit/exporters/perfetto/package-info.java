/** Writes a trace as Perfetto's TrackEvent protobuf: a row for each thread, and an arrow for each message. */
@NullMarked
package io.mpit.exporters.perfetto;

import org.jspecify.annotations.NullMarked;
