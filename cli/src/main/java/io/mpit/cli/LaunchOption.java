package io.mpit.cli;

import java.io.IOException;

/**
 * An option that {@code run} and {@code java} share. Write a class with picocli's {@code @Option} fields that
 * implements this, and add it to {@link LaunchOptions} as a {@code @Mixin}.
 */
interface LaunchOption {
    /**
     * Called before any rank starts, whether or not the option was given. Under a cluster's launcher it is called once
     * for each rank, in that rank's own process. An {@link IllegalArgumentException} is a wrong call.
     */
    void apply(Launch launch) throws IOException;
}
