/** Tools to copy. Each watches any program through {@code mpit run --tool CLASS}, and needs only {@code mpit-api}. */
@NullMarked
package io.mpit.examples.tools;

import org.jspecify.annotations.NullMarked;
