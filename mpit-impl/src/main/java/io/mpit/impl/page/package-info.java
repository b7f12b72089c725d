/** The page: one memory-mapped file per process that describes and holds its variables. Its format, writer and reader. */
@NullMarked
package io.mpit.impl.page;

import org.jspecify.annotations.NullMarked;
