/** Messages between real processes, over each transport: whole, in order, in bounded memory, and past failures. */
@NullMarked
package io.mpit.system.messages;

import org.jspecify.annotations.NullMarked;
