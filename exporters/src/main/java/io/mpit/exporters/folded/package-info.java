/** A profile's stacks in the folded form that flame graph tools read. */
@NullMarked
package io.mpit.exporters.folded;

import org.jspecify.annotations.NullMarked;
