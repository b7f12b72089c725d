/** The {@code mpit} command: one class for each subcommand, and no logic that a library user would want. */
@NullMarked
package io.mpit.cli;

import org.jspecify.annotations.NullMarked;
