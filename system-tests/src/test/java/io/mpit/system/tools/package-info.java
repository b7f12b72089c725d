/** The tool interface on real jobs, the examples that use it, and the pages that are held to its declarations. */
@NullMarked
package io.mpit.system.tools;

import org.jspecify.annotations.NullMarked;
