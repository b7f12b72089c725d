/** What the tools that run inside ranks have in common. */
@NullMarked
package io.mpit.sampler;

import org.jspecify.annotations.NullMarked;
