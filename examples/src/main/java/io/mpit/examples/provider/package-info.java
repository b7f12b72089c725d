/** A library that publishes its own variables, with nothing but {@code mpit-api}. */
@NullMarked
package io.mpit.examples.provider;

import org.jspecify.annotations.NullMarked;
