/** Reports as one HTML file that needs no network. */
@NullMarked
package io.mpit.exporters.html;

import org.jspecify.annotations.NullMarked;
