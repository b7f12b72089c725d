/** Quantities, phrases and tables as people read them, the same in every finding and command. */
@NullMarked
package io.mpit.analysis.text;

import org.jspecify.annotations.NullMarked;
