/**
 * The provider interface: declare variables and events once, beside the code that updates them, and every tool sees
 * them. Start at {@link io.mpit.provider.Topic}.
 */
@NullMarked
package io.mpit.provider;

import org.jspecify.annotations.NullMarked;
