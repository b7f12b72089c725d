/** Reports as plain text, for a terminal or a log. */
@NullMarked
package io.mpit.exporters.text;

import org.jspecify.annotations.NullMarked;
