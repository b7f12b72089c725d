/** What passes between the two public interfaces and their implementation. Tools and providers do not use it. */
@NullMarked
package io.mpit.spi;

import org.jspecify.annotations.NullMarked;
