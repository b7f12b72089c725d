/** Datatypes, the packing of users' memory, and reductions. */
@NullMarked
package io.mpit.core.data;

import org.jspecify.annotations.NullMarked;
