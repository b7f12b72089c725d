/**
 * Reads a job's traces as one stream in causal order ({@link io.mpit.analysis.trace.Trace}), and finds in it who made
 * whom wait ({@link io.mpit.analysis.trace.TraceAnalysis}). Memory does not grow with the length of a trace.
 */
@NullMarked
package io.mpit.analysis.trace;

import org.jspecify.annotations.NullMarked;
