/** What the tool interface costs: updates, reads and events under JMH, and how it grows. */
@NullMarked
package io.mpit.benchmarks.tools;

import org.jspecify.annotations.NullMarked;
