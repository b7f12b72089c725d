/** What the tests of every module share: running programs, the built {@code mpit} command, ports and namespaces. */
@NullMarked
package io.mpit.testing;

import org.jspecify.annotations.NullMarked;
