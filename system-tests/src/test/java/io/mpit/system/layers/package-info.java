/** The rules of the architecture, checked on the jars as built. */
@NullMarked
package io.mpit.system.layers;

import org.jspecify.annotations.NullMarked;
