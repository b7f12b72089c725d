/** The service behind {@code mpit-api}, and what it runs in the background of a process that publishes variables. */
@NullMarked
package io.mpit.impl;

import org.jspecify.annotations.NullMarked;
