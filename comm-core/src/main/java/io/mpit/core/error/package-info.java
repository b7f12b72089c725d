/** The errors that the core raises. */
@NullMarked
package io.mpit.core.error;

import org.jspecify.annotations.NullMarked;
