/** What sessions stand on: one small interface to a process, and its forms for a page and for this process. */
@NullMarked
package io.mpit.impl.source;

import org.jspecify.annotations.NullMarked;
