/** What users install: the checkout's script, the archive, and the libraries. */
@NullMarked
package io.mpit.system.packaging;

import org.jspecify.annotations.NullMarked;
