/** Runs the commands and compiles the code that the manual shows. */
@NullMarked
package io.mpit.system.docs;

import org.jspecify.annotations.NullMarked;
