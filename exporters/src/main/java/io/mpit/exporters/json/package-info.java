/** Reports and profiles as JSON. */
@NullMarked
package io.mpit.exporters.json;

import org.jspecify.annotations.NullMarked;
